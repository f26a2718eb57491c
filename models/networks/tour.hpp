#pragma once

#include <optional>
#include <span>
#include <vector>

#include "models/base/random.hpp"
#include "models/networks/vector.hpp"

namespace trigsim {

// A symmetric travelling salesman problem.
struct Cities {
  int count = 0;
  std::vector<double> distances;  // row by row
  std::vector<Vector> places;     // for drawing; may be empty

  double distance(int from, int to) const { return distances[from * count + to]; }
};

Cities cities_in_plane(std::vector<Vector> places);
// In the unit square.
Cities random_cities(int count, RandomStream random);

// The cities in order, counted from 0.
using Tour = std::vector<int>;

double tour_length(const Cities& cities, const Tour& tour);
// The same round trip, starting at city 0 and leaving for the lower of its two neighbours.
Tour canonical(Tour tour);

inline constexpr int most_cities_searched = 20;
// Searches every tour, sharing the work on common beginnings as Held and Karp do.
Tour shortest_tour(const Cities& cities);
// Metropolis's algorithm on reversals of part of the tour.
Tour annealed_tour(const Cities& cities, RandomStream random);

}  // namespace trigsim
