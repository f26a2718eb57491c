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
  return segment_weights(inhibition, 0, [](Segment inner, Segment outer) {
    return 2 * smoothness(direction_of(inner), direction_of(outer));
  });
}

Grid segment_weights(double inhibition, int gap, const Excitation& excitation) {
  std::vector<Crossing> crossings;
  const auto connect = [&](Segment from, Segment to, int columns_apart, double weight) {
    from.column = 0;
    to.column = (columns_apart + phi_columns) % phi_columns;
    if (weight != 0 && to != from) crossings.push_back({neuron_of(to), neuron_of(from), weight});
  };
  for (const Segment& from : layout.segments) {
    for (Segment to : layout.segments) {
      if (to.row == from.row) connect(from, to, 0, -inhibition);
      if (to.head_row() == from.head_row()) connect(from, to, from.shift - to.shift, -inhibition);
      const int rows_apart = to.row - from.head_row();
      if (rows_apart < 0 || rows_apart > gap) continue;
      const int aside = rows_apart * Segment::reach;
      for (to.column = from.shift - aside; to.column <= from.shift + aside; ++to.column) {
        const double weight = excitation(from, to);
        connect(from, to, to.column, weight);
        connect(to, from, -to.column, weight);
      }
    }
  }
  return {trigger_neurons, std::move(crossings), neurons_per_column};
}

}  // namespace trigsim
