#include "models/networks/invariant_mass.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trigsim {
namespace {

struct Search {
  std::span<const FourVector> tracks;
  std::vector<int> trying, best;
  double best_square = -HUGE_VAL;

  void extend(int from, int missing, const FourVector& sum) {
    if (missing == 0) {
      if (sum.dot(sum) > best_square) {
        best_square = sum.dot(sum);
        best = trying;
      }
      return;
    }
    for (int track = from; track + missing <= std::ssize(tracks); ++track) {
      trying[trying.size() - missing] = track;
      extend(track + 1, missing - 1, sum + tracks[track]);
    }
  }
};

}  // namespace

std::vector<FourVector> random_pions(int count, RandomStream random) {
  constexpr double pion_mass = 0.13957;
  constexpr double mean_momentum = 2;
  std::vector<FourVector> tracks(count);
  for (FourVector& track : tracks) {
    const double momentum = -mean_momentum * std::log(1 - random.uniform());
    const double cosine = random.uniform(-1, 1);
    const double phi = random.uniform(0, 2 * std::numbers::pi);
    const double sine = std::sqrt(1 - cosine * cosine);
    track = {std::hypot(momentum, pion_mass),
             Vector{sine * std::cos(phi), sine * std::sin(phi), cosine} * momentum};
  }
  return tracks;
}

double invariant_mass(std::span<const FourVector> tracks, std::span<const int> chosen) {
  FourVector sum;
  for (const int track : chosen) sum = sum + tracks[track];
  return std::sqrt(std::max(0.0, sum.dot(sum)));
}

std::vector<int> heaviest_set(std::span<const FourVector> tracks, int chosen) {
  Search search{tracks, std::vector<int>(chosen)};
  search.extend(0, chosen, {});
  return search.best;
}

Network mass_network(std::span<const FourVector> tracks, int chosen) {
  // The leak and the push away from half-way outputs are those of the tour network. An empty slot
  // draws in any track, and the mass pulls too weakly to put a second one in a full slot.
  constexpr double leak = 0.015;
  constexpr double decisiveness = 0.08;
  constexpr double vacancy = 0.6;
  const double reward = 0.9 * (1 - 1.0 / chosen);
  const int count = static_cast<int>(tracks.size());

  // The most that any one track can add to half the squared mass.
  double largest = 0;
  for (const FourVector& track : tracks) {
    std::vector<double> products;
    for (const FourVector& other : tracks)
      products.push_back(&other == &track ? 0 : track.dot(other));
    std::ranges::sort(products, std::greater{});
    double gain = track.dot(track) / 2;
    for (int other = 0; other < chosen - 1; ++other) gain += products[other];
    largest = std::max(largest, gain);
  }
  const double per_product = largest > 0 ? reward / largest : 0;

  Network network{.response = Response::sigmoid};
  std::vector<Crossing> crossings;
  for (int source = 0; source < count * chosen; ++source) {
    const FourVector& track = tracks[source % count];
    for (int target = 0; target < count * chosen; ++target) {
      double weight = per_product * track.dot(tracks[target % count]);
      if (source / count == target / count || source % count == target % count) weight = -1;
      if (source == target) weight += 2 * decisiveness;
      crossings.push_back({target, source, weight / leak});
    }
    network.bias.push_back((vacancy - decisiveness + per_product * track.dot(track) / 2) / leak);
  }
  network.weights = {count * chosen, std::move(crossings)};
  return network;
}

double search_operations(int tracks, int chosen) {
  double combinations = 1;
  for (int taken = 1; taken <= chosen; ++taken) {
    combinations = combinations * (tracks - chosen + taken) / taken;
  }
  // A sum for each pair, and a comparison.
  return combinations * (chosen * (chosen - 1) / 2.0 + 1);
}

double network_operations(int tracks, int chosen) {
  constexpr int iterations = 10;
  const double neurons = static_cast<double>(tracks) * chosen;
  return iterations * 2 * neurons * neurons;
}

}  // namespace trigsim
