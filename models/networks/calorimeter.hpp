#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/base/random.hpp"

namespace trigsim {

// The 50 x 50 cells of Denby 1988, section 10, row by row. A cell below threshold holds 0.
struct Calorimeter {
  static constexpr int side = 50;
  static constexpr int cells = side * side;

  std::vector<std::uint8_t> energy = std::vector<std::uint8_t>(cells);
};

// Showers of 1 to about 20 cells. Energies saturate at 255, so equal peaks are common.
Calorimeter random_showers(int count, RandomStream random);

// The cells above threshold, and which of them share an edge.
struct HitCells {
  explicit HitCells(const Calorimeter& calorimeter);

  int size() const { return static_cast<int>(cells.size()); }

  std::vector<int> cells;
  std::vector<std::vector<int>> neighbours;  // as indices into `cells`
};

// For each hit cell, its cluster. Clusters are numbered from 0 in the order of their first cells.
using Clusters = std::vector<int>;

// The cells that have equal marks make a cluster.
Clusters clusters_by_mark(std::span<const int> marks);
// A plain flood fill, for checking the other methods.
Clusters connected_components(const HitCells& hits);

}  // namespace trigsim
