#include <fmt/core.h>

#include "tests/bench/analog/benchmarks.hpp"
#include "tests/bench/analog/studies.hpp"

namespace trigsim::test {
namespace {

TrackStudy print_tracks(std::string_view name, const TrackEventConfig& generator,
                        const TrackFinderConfig& finder) {
  const TrackStudy study = study_tracks(generator, finder, 500);
  fmt::print("tracks, {}: {:.1f} % found, {:.1f} % pure; histogramming {:.1f} %, {:.1f} %\n", name,
             100 * study.chip.efficiency(), 100 * study.chip.purity(),
             100 * study.histogram.efficiency(), 100 * study.histogram.purity());
  return study;
}

bool bench_recall() {
  constexpr int neurons = 1500;
  // Where the mean overlap first falls below 0.9.
  double capacity = 0;
  fmt::print("recall on {} neurons, mean overlap by load:", neurons);
  for (const double load : {0.10, 0.12, 0.13, 0.14, 0.15, 0.16, 0.18}) {
    const double overlap = study_recall(neurons, load, 20);
    if (capacity == 0 && overlap < 0.9) capacity = load;
    fmt::print("  {:.2f}: {:.2f}", load, overlap);
  }
  fmt::print("\n");
  return capacity >= 0.13 && capacity <= 0.15;
}

}  // namespace

bool bench_tours() {
  const int classic = study_tours(hopfield_tank_cities(), 200, TourEnergy::classic).valid;
  fmt::print("Hopfield and Tank's parameters and cities: {} of 200 tours valid\n", classic);

  int valid = 0;
  int near_optimum = 0;
  for (unsigned problem = 0; problem < 100; ++problem) {
    const TourStudy study = study_tours(random_cities(10, {1, "cities", problem}), 100);
    valid += study.valid;
    near_optimum += study.excess <= 0.02 ? 1 : 0;
  }
  fmt::print("100 problems of 10 cities: {} of 10000 tours valid; the best within 2 % on {}\n",
             valid, near_optimum);

  bool met = classic > 0 && classic <= 50 && valid >= 9700 && near_optimum >= 97;
  for (unsigned problem = 0; problem < 3; ++problem) {
    const TourStudy study = study_tours(random_cities(30, {1, "cities", problem}), 100);
    fmt::print("30 cities: {} of 100 tours valid; the best is {:.1f} % over annealing\n",
               study.valid, 100 * study.excess);
    met &= study.excess <= 0.1;
  }
  return met;
}

bool bench_networks() {
  const MassStudy masses = study_masses(35, 4, 500);
  fmt::print(
      "4 of 35 tracks, 500 events, one start each: {} valid, {} the heaviest, mean mass "
      "{:.1f} % of it\n",
      masses.valid, masses.heaviest, 100 * masses.mean_share);

  const TrackStudy outward = print_tracks("outward", {}, {});
  print_tracks("both directions", {}, {.sense = SegmentSense::both});
  print_tracks("in one plane", {.largest_dip = 0}, {});
  print_tracks("in one plane, no type 2", {.largest_dip = 0}, {.type2 = 0});
  print_tracks("displaced, undirected", {.vertex_spread = 0.5},
               {.sense = SegmentSense::undirected});
  return bench_recall() && outward.chip.efficiency() >= 0.98 && outward.chip.purity() >= 0.96;
}

}  // namespace trigsim::test
