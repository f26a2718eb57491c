#pragma once

#include <span>
#include <vector>

#include "models/analog/network.hpp"
#include "models/base/random.hpp"
#include "models/networks/vector.hpp"

// The n of N tracks that have the largest invariant mass (Denby 1988, section 7).
namespace trigsim {

struct FourVector {
  double energy = 0;  // GeV
  Vector momentum;

  FourVector operator+(const FourVector& other) const {
    return {energy + other.energy, momentum + other.momentum};
  }
  double dot(const FourVector& other) const {
    return energy * other.energy - momentum.dot(other.momentum);
  }
};

// Pions in all directions, whose momenta fall off exponentially with a mean of 2 GeV/c.
std::vector<FourVector> random_pions(int count, RandomStream random);

double invariant_mass(std::span<const FourVector> tracks, std::span<const int> chosen);
// Tries every combination. The answer is in rising order.
std::vector<int> heaviest_set(std::span<const FourVector> tracks, int chosen);

// `chosen` slots, at least two, of N neurons, for read_assignment. With no start: see
// undecided_start.
Network mass_network(std::span<const FourVector> tracks, int chosen);

// The operations that the paper's Table I counts.
double search_operations(int tracks, int chosen);
double network_operations(int tracks, int chosen);

}  // namespace trigsim
