#include "models/networks/tour_network.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "models/networks/assignment.hpp"

namespace trigsim {
namespace {

// The weights between two neurons, by what they share, with the gain folded in.
struct Coefficients {
  double self, same_line, any_two, per_distance, bias, start_spread;
};

// E = (sum over rows and columns of (their sum - 1)^2) / 2 + 0.08 sum v (1 - v) - 0.1 sum v
//     + 0.1 (tour length in mean distances), with a leak of 0.015.
Coefficients balanced(const Cities& cities) {
  constexpr double leak = 0.015;
  constexpr double decisiveness = 0.08;
  const double total = std::accumulate(cities.distances.begin(), cities.distances.end(), 0.0);
  const double mean = total > 0 ? total / (cities.count * (cities.count - 1)) : 1;
  return {.self = (2 * decisiveness - 2) / leak,
          .same_line = -1 / leak,
          .any_two = 0,
          .per_distance = -0.1 / mean / leak,
          .bias = (2 - decisiveness + 0.1) / leak,
          .start_spread = 0.5};
}

// A = B = D = 500, C = 200, u0 = 0.02 and a count of 15 for ten cities.
Coefficients classic(const Cities& cities) {
  constexpr double gain = 2 / 0.02;
  // Larger maps are shrunk to the unit square.
  const double side = std::max(1.0, std::ranges::max(cities.distances) / std::numbers::sqrt2);
  return {.self = 0,
          .same_line = -500 * gain,
          .any_two = -200 * gain,
          .per_distance = -500 / side * gain,
          .bias = 200 * 1.5 * cities.count * gain,
          .start_spread = 0.1 * 0.02 * gain};
}

Coefficients coefficients(const Cities& cities, TourEnergy energy) {
  return energy == TourEnergy::classic ? classic(cities) : balanced(cities);
}

}  // namespace

Network tour_network(const Cities& cities, TourEnergy energy) {
  const int count = cities.count;
  const Coefficients terms = coefficients(cities, energy);

  std::vector<Crossing> crossings;
  for (int source = 0; source < count * count; ++source) {
    for (int target = 0; target < count * count; ++target) {
      const int apart = std::abs(source / count - target / count);
      double weight = terms.any_two;
      if (source == target) {
        weight += terms.self;
      } else if (apart == 0 || source % count == target % count) {
        weight += terms.same_line;
      } else if (apart == 1 || apart == count - 1) {
        weight += terms.per_distance * cities.distance(source % count, target % count);
      }
      if (weight != 0) crossings.push_back({target, source, weight});
    }
  }
  return {.weights = {count * count, std::move(crossings)},
          .response = Response::sigmoid,
          .bias = std::vector(count * count, terms.bias)};
}

std::vector<double> tour_start(const Cities& cities, TourEnergy energy, RandomStream random) {
  return undecided_start(cities.count, cities.count, coefficients(cities, energy).start_spread,
                         random);
}

}  // namespace trigsim
