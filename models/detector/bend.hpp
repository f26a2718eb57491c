#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "models/detector/geometry.hpp"

namespace trigsim {

// How many columns a track from the beam has turned by each row.
using Bend = std::array<double, pad_rows>;

// A track that turns back before a row counts as touching it.
inline Bend bend_of(const Geometry& geometry, double curvature) {
  Bend bend{};
  std::ranges::transform(geometry.row_radius, bend.begin(), [&](double radius) {
    return std::asin(std::clamp(radius * curvature / 2, -1.0, 1.0)) * phi_columns / full_turn;
  });
  return bend;
}

// Of a track with this charge, or of both charges if it is 0.
inline std::vector<Bend> bends_at(const Geometry& geometry, double pt, int charge) {
  std::vector<Bend> bends;
  for (const int sign : {-1, 1}) {
    if (charge != -sign) bends.push_back(bend_of(geometry, geometry.curvature(sign, pt)));
  }
  return bends;
}

}  // namespace trigsim
