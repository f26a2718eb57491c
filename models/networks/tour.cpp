#include "models/networks/tour.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace trigsim {

Cities cities_in_plane(std::vector<Vector> places) {
  Cities cities{.count = static_cast<int>(places.size()), .places = std::move(places)};
  for (const Vector& from : cities.places) {
    for (const Vector& to : cities.places) cities.distances.push_back((to - from).length());
  }
  return cities;
}

Cities random_cities(int count, RandomStream random) {
  std::vector<Vector> places(count);
  for (Vector& place : places) place = {random.uniform(), random.uniform()};
  return cities_in_plane(std::move(places));
}

double tour_length(const Cities& cities, const Tour& tour) {
  double length = 0;
  for (std::size_t at = 0; at < tour.size(); ++at) {
    length += cities.distance(tour[at], tour[(at + 1) % tour.size()]);
  }
  return length;
}

Tour canonical(Tour tour) {
  std::ranges::rotate(tour, std::ranges::find(tour, 0));
  if (tour[1] > tour.back()) std::reverse(tour.begin() + 1, tour.end());
  return tour;
}

Tour shortest_tour(const Cities& cities) {
  if (cities.count > most_cities_searched) throw std::invalid_argument("too many cities to search");
  // Paths start at the last city. best[set * others + end] is the shortest through a set.
  const int others = cities.count - 1;
  const unsigned all = (1U << others) - 1;
  std::vector<double> best(static_cast<std::size_t>(all + 1) * others);
  const auto way_to = [&](unsigned set, int to) {
    std::pair way{set == 0 ? cities.distance(others, to) : HUGE_VAL, others};
    for (unsigned rest = set; rest != 0; rest &= rest - 1) {
      const int from = std::countr_zero(rest);
      const double length = best[set * others + from] + cities.distance(from, to);
      if (length < way.first) way = {length, from};
    }
    return way;
  };
  for (unsigned set = 1; set <= all; ++set) {
    for (unsigned rest = set; rest != 0; rest &= rest - 1) {
      const int end = std::countr_zero(rest);
      best[set * others + end] = way_to(set ^ 1U << end, end).first;
    }
  }
  Tour tour{others};
  for (unsigned set = all; set != 0; set ^= 1U << tour.back()) {
    tour.push_back(way_to(set, tour.back()).second);
  }
  return canonical(tour);
}

Tour annealed_tour(const Cities& cities, RandomStream random) {
  constexpr int temperatures = 120;
  constexpr double cooling = 0.95;
  const int count = cities.count;
  Tour tour(count);
  std::iota(tour.begin(), tour.end(), 0);
  double length = tour_length(cities, tour);
  std::pair best{length, tour};
  double temperature = length / count;
  for (int stage = 0; stage < temperatures; ++stage, temperature *= cooling) {
    for (int move = 0; move < 20 * count * count; ++move) {
      const int one = 1 + random.below(count - 1);
      const int other = 1 + random.below(count - 1);
      const auto [first, last] = std::minmax(one, other);
      const int before = tour[first - 1];
      const int after = tour[(last + 1) % count];
      const double rise = cities.distance(before, tour[last]) +
                          cities.distance(tour[first], after) -
                          cities.distance(before, tour[first]) - cities.distance(tour[last], after);
      if (rise > 0 && !random.chance(std::exp(-rise / temperature))) continue;
      std::reverse(tour.begin() + first, tour.begin() + last + 1);
      length += rise;
      if (length < best.first) best = {length, tour};
    }
  }
  return canonical(best.second);
}

}  // namespace trigsim
