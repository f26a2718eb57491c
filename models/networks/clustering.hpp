#pragma once

#include <span>

#include "models/analog/network.hpp"
#include "models/networks/calorimeter.hpp"

// Three of the four cluster finders of Denby 1988, section 10; the fourth is hw/cluster. For N hit
// cells each has N columns of N elements, and column i grows from cell i into its whole cluster.
namespace trigsim {

Network cluster_network(const HitCells& hits);
// Cells belong together when their columns are alike.
Clusters read_clusters(std::span<const double> levels, int hits);

struct Clustering {
  Clusters clusters;
  int iterations = 0;  // including the last, which changes nothing
};

// Each tick, an automaton turns on if a neighbour in its column is on.
Clustering cluster_by_automata(const HitCells& hits);
// Each round, a column takes in the neighbourhoods of the cells that it gained in the last.
Clustering cluster_by_vectors(const HitCells& hits);

}  // namespace trigsim
