#include "sim/system/spot/line_measures.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace trigsim::spot {
namespace {

// Longer blocks would have too many kinds to be counted in one row.
int block_length(int states) {
  constexpr int most_kinds = 32;
  int length = 1;
  for (int kinds = states; kinds * states <= most_kinds; kinds *= states) ++length;
  return length;
}

// Of the blocks that start in these rows, and go on to the right (dx = 1) or down (dx = 0).
double entropy(const Bitmap& history, int states, int first_row, int rows, int dx, int length) {
  std::vector<double> counts(std::lround(std::pow(states, length)));
  for (int y = first_row; y < first_row + rows; ++y) {
    for (int x = 0; x < history.width; ++x) {
      int kind = 0;
      for (int at = 0; at < length; ++at) {
        kind =
            kind * states + history.at((x + at * dx) % history.width, y + at * (1 - dx)) % states;
      }
      ++counts[kind];
    }
  }
  const double blocks = 1.0 * rows * history.width;
  double sum = 0;
  for (const double count : counts) sum += count == 0 ? 0 : count * std::log(blocks / count);
  return sum / (blocks * length * std::log(states));
}

bool is_set(int cell) { return cell != 0; }

}  // namespace

double spatial_entropy(const Bitmap& history, int states, int step) {
  return entropy(history, states, step, 1, 1, block_length(states));
}

// What one more step adds to a block, so that cells that stand still add nothing.
double temporal_entropy(const Bitmap& history, int states) {
  const int first = history.height / 2;
  const int length = std::min(std::max(block_length(states), 2), history.height - first);
  if (length < 2) return 0;
  const auto of_blocks = [&](int steps) {
    return steps * entropy(history, states, first, history.height - first - length + 1, 0, steps);
  };
  return std::max(of_blocks(length) - of_blocks(length - 1), 0.0);
}

int extent(const Bitmap& history, int step) {
  const auto row = history.row(step);
  const auto first = std::ranges::find_if(row, is_set);
  return first == row.end() ? 0 : std::find_if(row.rbegin(), row.rend(), is_set).base() - first;
}

std::optional<double> growth_dimension(const Bitmap& history, int radius) {
  const int unwrapped = std::min(history.height, (history.width - 1) / (2 * radius) + 1);
  const int rows = std::bit_floor(static_cast<unsigned>(unwrapped));
  const auto count = [&](int steps) {
    return std::count_if(history.cells.begin(), history.cells.begin() + steps * history.width,
                         is_set);
  };
  if (count(rows / 2) == 0) return std::nullopt;
  return std::log2(1.0 * count(rows) / count(rows / 2));
}

}  // namespace trigsim::spot
