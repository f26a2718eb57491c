#pragma once

#include <array>
#include <vector>

#include "models/detector/geometry.hpp"

namespace trigsim {

struct RoadRule {
  int width = 2;           // columns
  int rows = 12;           // that must have a hit in the road
  double least_pt = 0.25;  // GeV/c, of either charge
};

// A digital trigger to measure the others against. A road follows a helix from the beam, and an
// image fires when enough rows of some road have a hit.
class Roads {
 public:
  Roads(const Geometry& geometry, const RoadRule& rule);

  bool fires(const Image& image) const;

  // The first column of a road in each row, counted from that in row 0. Each shape is tried at
  // every column.
  using Shape = std::array<int, pad_rows>;
  const std::vector<Shape>& shapes() const { return shapes_; }

 private:
  RoadRule rule_;
  std::vector<Shape> shapes_;  // sorted
};

}  // namespace trigsim
