#include "tests/bench/analog/studies.hpp"

#include <algorithm>
#include <cmath>

#include "models/networks/invariant_mass.hpp"

namespace trigsim::test {
namespace {

constexpr std::uint64_t seed = 1;

std::vector<double> final_levels(const Network& network, const Circuit& circuit,
                                 const SolverSettings& solver = {}) {
  Transient run(circuit, stimulus_of(network, circuit), solver);
  run.finish();
  return run.levels();
}

}  // namespace

Cities hopfield_tank_cities() {
  return cities_in_plane({{.4000, .4439},
                          {.2439, .1463},
                          {.1707, .2293},
                          {.2293, .7610},
                          {.5171, .9414},
                          {.8732, .6536},
                          {.6878, .5219},
                          {.8488, .3609},
                          {.6683, .2536},
                          {.6195, .2634}});
}

TourStudy study_tours(const Cities& cities, int starts, TourEnergy energy,
                      const SolverSettings& solver) {
  Network network = tour_network(cities, energy);
  const Circuit circuit = build_circuit(network);
  TourStudy study;
  double best = HUGE_VAL;
  for (int start = 0; start < starts; ++start) {
    network.start = tour_start(cities, energy, RandomStream(seed, "tour start", start));
    if (const auto tour = read_assignment(final_levels(network, circuit, solver), cities.count)) {
      ++study.valid;
      best = std::min(best, tour_length(cities, *tour));
    }
  }
  const Tour yardstick = cities.count <= most_cities_searched
                             ? shortest_tour(cities)
                             : annealed_tour(cities, {seed, "annealing"});
  study.excess = best / tour_length(cities, yardstick) - 1;
  return study;
}

MassStudy study_masses(int tracks, int chosen, int events) {
  MassStudy study;
  for (int event = 0; event < events; ++event) {
    const auto pions = random_pions(tracks, RandomStream(seed, "pions", event));
    Network network = mass_network(pions, chosen);
    network.start = undecided_start(chosen, tracks, 0.5, RandomStream(seed, "mass start", event));
    auto set = read_assignment(final_levels(network, build_circuit(network)), tracks);
    if (!set) continue;
    std::ranges::sort(*set);
    const std::vector<int> heaviest = heaviest_set(pions, chosen);
    ++study.valid;
    study.heaviest += set == heaviest ? 1 : 0;
    study.mean_share += invariant_mass(pions, *set) / invariant_mass(pions, heaviest);
  }
  study.mean_share /= study.valid;
  return study;
}

SegmentScore find_tracks(const TrackEvent& event, const TrackFinderConfig& finder) {
  const TrackNetwork segments = track_network(event.points, finder);
  const auto levels = final_levels(segments.network, build_circuit(segments.network));
  return score_segments(segments.segments_on(levels), event.truth);
}

TrackStudy study_tracks(const TrackEventConfig& generator, const TrackFinderConfig& finder,
                        int events) {
  TrackStudy study;
  for (int index = 0; index < events; ++index) {
    const TrackEvent event = random_track_event(generator, RandomStream(seed, "tracks", index));
    study.chip += find_tracks(event, finder);
    study.histogram += score_segments(histogram_segments(event.points), event.truth);
  }
  return study;
}

double study_recall(int neurons, double load, int recalls) {
  const auto patterns = random_patterns(std::lround(load * neurons), neurons, {seed, "patterns"});
  Network network = hebbian_network(patterns);
  const Circuit circuit = build_circuit(network);
  double sum = 0;
  for (int recall = 0; recall < recalls; ++recall) {
    network.start = patterns.at(recall);
    // Only the signs matter here, so a coarse solution will do.
    const auto levels = final_levels(network, circuit, {.tolerance = 1e-3, .settled_within = 0.05});
    sum += overlap(levels, patterns[recall]);
  }
  return sum / recalls;
}

}  // namespace trigsim::test
