#include "models/studies/roads.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <set>
#include <span>

#include "models/detector/bend.hpp"

namespace trigsim {
namespace {

using Ring = std::bitset<phi_columns>;

// Bit c of the result is bit c + columns of the ring.
Ring turned(const Ring& ring, int columns) {
  const int shift = (columns + phi_columns) % phi_columns;
  return ring >> shift | ring << (phi_columns - shift);
}

// Tries a shape at all columns at once, and shapes that begin alike share their first rows.
class Search {
 public:
  Search(const Image& image, const RoadRule& rule) : spare_(pad_rows - rule.rows) {
    for (int row = 0; row < pad_rows; ++row) {
      const Image::Row& words = image.rows[row];
      const Ring hits = (Ring(words[2]) << 64 | Ring(words[1])) << 64 | Ring(words[0]);
      for (int column = 0; column < rule.width; ++column) covered_[row] |= turned(hits, column);
    }
    within_[0].fill(~Ring());
  }

  // The shapes agree on the rows before `row`.
  bool finds(std::span<const Roads::Shape> shapes, int row = 0) {
    if (row == pad_rows) return true;
    const auto& before = within_[row];
    auto& after = within_[row + 1];
    while (!shapes.empty()) {
      const int offset = shapes.front()[row];
      const auto alike =
          std::ranges::partition_point(
              shapes, [&](const Roads::Shape& shape) { return shape[row] == offset; }) -
          shapes.begin();
      const Ring hit = turned(covered_[row], offset);
      after[0] = before[0] & hit;
      for (int misses = 1; misses <= spare_; ++misses) {
        after[misses] = (before[misses] & hit) | before[misses - 1];
      }
      if (after[spare_].any() && finds(shapes.first(alike), row + 1)) return true;
      shapes = shapes.subspan(alike);
    }
    return false;
  }

 private:
  int spare_;
  std::array<Ring, pad_rows> covered_{};
  // [r][m]: the columns at which the road has missed at most m of its first r rows.
  std::array<std::array<Ring, pad_rows>, pad_rows + 1> within_;
};

}  // namespace

Roads::Roads(const Geometry& geometry, const RoadRule& rule) : rule_(rule) {
  // A road with a column to spare holds any track near its own. One without must match the track's
  // curvature closely, and also where in its first cell it starts.
  const bool narrow = rule.width == 1;
  const double columns_between_bends = narrow ? 0.125 : 0.5;
  const int starts = narrow ? 8 : 1;

  const double outer = geometry.row_radius.back();
  const double most = std::min(geometry.curvature(-1, rule.least_pt), 2 / outer);
  const Bend sharpest = bend_of(geometry, most);
  const int bends = std::ceil((sharpest.back() - sharpest.front()) / columns_between_bends);
  std::set<Shape> shapes;
  for (int step = -bends; step <= bends; ++step) {
    const Bend bend = bend_of(geometry, most * step / bends);
    for (int start = 0; start < starts; ++start) {
      Shape shape{};
      std::ranges::transform(bend, shape.begin(), [&](double columns) {
        return static_cast<int>(std::floor(columns - bend.front() + (start + 0.5) / starts));
      });
      shapes.insert(shape);
    }
  }
  shapes_.assign(shapes.begin(), shapes.end());
}

bool Roads::fires(const Image& image) const {
  const auto empty_rows = std::ranges::count(image.rows, Image::Row{});
  return pad_rows - empty_rows >= rule_.rows && Search(image, rule_).finds(shapes_);
}

}  // namespace trigsim
