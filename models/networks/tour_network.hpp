#pragma once

#include "models/analog/network.hpp"
#include "models/networks/tour.hpp"

// The travelling salesman on N x N neurons (Denby 1988, section 5). The slots are the positions in
// the tour, so read_assignment gives the tour.
namespace trigsim {

enum class TourEnergy {
  balanced,  // squared errors of the row and column sums, and a push away from half-way outputs
  classic,   // Hopfield and Tank's of 1985
};

// With no start: each run takes its own from tour_start.
Network tour_network(const Cities& cities, TourEnergy energy);
std::vector<double> tour_start(const Cities& cities, TourEnergy energy, RandomStream random);

}  // namespace trigsim
