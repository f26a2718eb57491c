#include "models/networks/segment_grid.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "models/networks/smoothness.hpp"

namespace trigsim {
namespace {

constexpr int rises_from(int row) { return std::min(Segment::reach, pad_rows - 1 - row); }

struct ColumnLayout {
  std::array<int, pad_rows> first_of_row{};
  std::array<Segment, neurons_per_column> segments{};
};

constexpr ColumnLayout layout = [] {
  ColumnLayout column;
  int next = 0;
  for (int row = 0; row < pad_rows; ++row) {
    column.first_of_row[row] = next;
    for (int rise = 1; rise <= rises_from(row); ++rise) {
      for (int shift = -Segment::reach; shift <= Segment::reach; ++shift) {
        column.segments[next++] = {row, 0, rise, shift};
      }
    }
  }
  return column;
}();

Vector direction_of(Segment segment) {
  constexpr double column_in_rows = 0.4;  // assumed
  return {column_in_rows * segment.shift, static_cast<double>(segment.rise)};
}

}  // namespace

int neuron_of(Segment segment) {
  return segment.column * neurons_per_column + layout.first_of_row[segment.row] +
         (segment.rise - 1) * segment_shifts + segment.shift + Segment::reach;
}

Segment segment_of(int neuron) {
  Segment segment = layout.segments[neuron % neurons_per_column];
  segment.column = neuron / neurons_per_column;
  return segment;
}

std::vector<int> neurons_with_hits(const Image& image) {
  std::array<unsigned, phi_columns> rows_hit{};
  for (int row = 0; row < pad_rows; ++row) {
    for (int word = 0; word < std::ssize(image.rows[row]); ++word) {
      for (auto bits = image.rows[row][word]; bits != 0; bits &= bits - 1) {
        rows_hit[64 * word + std::countr_zero(bits)] |= 1U << row;
      }
    }
  }
  std::vector<int> neurons;
  for (int column = 0; column < phi_columns; ++column) {
    for (unsigned rows = rows_hit[column]; rows != 0; rows &= rows - 1) {
      Segment segment{std::countr_zero(rows), column};
      for (segment.rise = 1; segment.rise <= rises_from(segment.row); ++segment.rise) {
        for (segment.shift = -Segment::reach; segment.shift <= Segment::reach; ++segment.shift) {
          if ((rows_hit[segment.head_column()] >> segment.head_row() & 1) == 0) continue;
          neurons.push_back(neuron_of(segment));
        }
      }
    }
  }
  return neurons;
}

Grid segment_weights(double inhibition) {
  std::vector<Crossing> crossings;
  for (int source = 0; source < neurons_per_column; ++source) {
    const Segment from = layout.segments[source];
    for (Segment to : layout.segments) {
      const auto connect = [&](int tail_column, double weight) {
        to.column = (tail_column + phi_columns) % phi_columns;
        if (weight != 0 && to != from) crossings.push_back({neuron_of(to), source, weight});
      };
      const auto excitation = [&] { return 2 * smoothness(direction_of(from), direction_of(to)); };
      if (to.row == from.row) connect(0, -inhibition);
      if (to.head_row() == from.head_row()) connect(from.shift - to.shift, -inhibition);
      if (to.row == from.head_row()) connect(from.shift, excitation());
      if (to.head_row() == from.row) connect(-to.shift, excitation());
    }
  }
  return {trigger_neurons, std::move(crossings), neurons_per_column};
}

}  // namespace trigsim
