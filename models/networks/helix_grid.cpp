#include "models/networks/helix_grid.hpp"

#include <algorithm>
#include <span>

#include "models/networks/segment_grid.hpp"

namespace trigsim {
namespace {

// Assumed. A cell's width alone scatters a track's hits by 0.29 columns.
constexpr double tolerance = 0.4;
// Too weak to turn a chain on alone, since three close points fit many curvatures.
constexpr double type1 = 0.5;
constexpr int widest_gap = 2 * Segment::reach;

struct Node {
  int row;
  int column;  // not wrapped
};

// 1 - chi-squared a point, for the best of the helices turned to pass through the nodes.
double fit(std::span<const Node> nodes, std::span<const Bend> helices) {
  const auto count = static_cast<double>(nodes.size());
  double best = 0;
  for (const Bend& bend : helices) {
    double sum = 0;
    double squares = 0;
    for (const auto& [row, column] : nodes) {
      const double residual = column - bend[row];
      sum += residual;
      squares += residual * residual;
    }
    const double variance = (squares - sum * sum / count) / count;
    best = std::max(best, 1 - variance / (tolerance * tolerance));
  }
  return best;
}

double excitation(Segment inner, Segment outer, const NeuralSettings& settings) {
  const Node nodes[]{{inner.row, inner.column},
                     {inner.head_row(), inner.column + inner.shift},
                     {outer.head_row(), outer.column + outer.shift},
                     {outer.row, outer.column}};
  const double shortness = 2.0 / (inner.rise + outer.rise);
  return outer.row == inner.head_row()
             ? type1 * shortness * fit(std::span(nodes).first(3), settings.helices)
             : settings.type2 * shortness * fit(nodes, settings.helices);
}

}  // namespace

Grid helix_weights(const NeuralSettings& settings) {
  return segment_weights(settings.inhibition, widest_gap, [&](Segment inner, Segment outer) {
    return excitation(inner, outer, settings);
  });
}

}  // namespace trigsim
