#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <numeric>

#include "models/networks/invariant_mass.hpp"
#include "tests/bench/analog/studies.hpp"

using namespace trigsim;
using namespace trigsim::test;

namespace {

TrackEvent concentric_arcs(double inner_radius, double stagger) {
  TrackEvent event;
  for (const double radius : {1.0, inner_radius}) {
    for (int point = 0; point < 16; ++point) {
      const int index = static_cast<int>(event.points.size());
      const double angle = 0.3 + 0.06 * point + (radius < 1 ? stagger : 0);
      if (point > 0) event.truth.push_back({index - 1, index});
      event.points.push_back({radius * std::sin(angle), 1 - radius * std::cos(angle)});
    }
  }
  return event;
}

double weight_between(const std::vector<Vector>& points, PointPair one, PointPair other) {
  const TrackNetwork finder = track_network(points, {});
  for (const auto& [target, source, weight] : finder.network.weights.crossings()) {
    if (finder.segments[source] == one && finder.segments[target] == other) return weight;
  }
  return 0;
}

}  // namespace

TEST_CASE("search and annealing find the shortest of all tours") {
  const Cities cities = random_cities(8, {1, "cities", GENERATE(0U, 1U, 2U)});
  Tour tour(8);
  std::iota(tour.begin(), tour.end(), 0);
  double shortest = HUGE_VAL;
  do {
    shortest = std::min(shortest, tour_length(cities, tour));
  } while (std::next_permutation(tour.begin() + 1, tour.end()));
  CHECK(tour_length(cities, shortest_tour(cities)) == Approx(shortest));
  CHECK(tour_length(cities, annealed_tour(cities, {1, "annealing"})) == Approx(shortest));
  CHECK(tour_length(hopfield_tank_cities(), shortest_tour(hopfield_tank_cities())) ==
        Approx(2.6907).margin(1e-4));
}

TEST_CASE("an assignment is read with no repair") {
  CHECK(read_assignment(std::vector{0.1, 0.9, 0.6, 0.4}, 2) == std::vector{1, 0});
  CHECK_FALSE(read_assignment(std::vector{0.1, 0.9, 0.4, 0.3}, 2));
  CHECK_FALSE(read_assignment(std::vector{0.6, 0.9, 0.6, 0.4}, 2));
  CHECK_FALSE(read_assignment(std::vector{0.1, 0.9, 0.1, 0.9}, 2));
}

TEST_CASE("the balanced energy gives valid, short tours") {
  int valid = 0;
  for (unsigned problem = 0; problem < 5; ++problem) {
    const TourStudy study = study_tours(random_cities(10, {1, "cities", problem}), 20);
    valid += study.valid;
    CHECK(study.excess <= 0.02);
  }
  CHECK(valid >= 97);
}

TEST_CASE("Hopfield and Tank's parameters seldom give a valid tour") {
  // This network decides early, and is too stiff to follow for long in a test.
  const TourStudy study =
      study_tours(hopfield_tank_cities(), 40, TourEnergy::classic, {.limit = 1us});
  CHECK(study.valid >= 1);
  CHECK(study.valid <= 12);
}

TEST_CASE("the operation counts are those of Table I") {
  const auto [tracks, chosen, search, network] =
      GENERATE(table<int, int, double, double>({{35, 4, 3.7e5, 3.9e5},
                                                {50, 4, 1.6e6, 8e5},
                                                {50, 10, 4.7e11, 5e6},
                                                {50, 25, 3.8e16, 3.1e7},
                                                {64, 6, 1.2e9, 2.9e6}}));
  CHECK(search_operations(tracks, chosen) == Approx(search).epsilon(0.02));
  CHECK(network_operations(tracks, chosen) == Approx(network).epsilon(0.02));
}

TEST_CASE("the mass network picks a set at or near the heaviest") {
  const std::vector<FourVector> photons{
      {1, {1, 0, 0}}, {3, {0, 0, 3}}, {9, {0, 0, 9}}, {4, {0, 0, -4}}};
  CHECK(heaviest_set(photons, 2) == std::vector{2, 3});
  CHECK(invariant_mass(photons, std::vector{2, 3}) == Approx(12));

  const MassStudy study = study_masses(35, 4, 20);
  CHECK(study.valid == 20);
  CHECK(study.heaviest >= 10);
  CHECK(study.mean_share > 0.98);
  // Two hard tracks must not crowd into one slot, and a soft one must still fill its own.
  CHECK(study_masses(20, 2, 30).valid == 30);
  CHECK(study_masses(16, 14, 5).valid == 5);
}

TEST_CASE("the track finder's coefficients favour short, smooth chains") {
  std::vector<Vector> points{{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}};
  CHECK(weight_between(points, {0, 1}, {1, 2}) == Approx(0.5));
  CHECK(weight_between(points, {0, 1}, {1, 4}) == Approx(0.25));
  CHECK(weight_between(points, {0, 1}, {0, 2}) == -1);
  CHECK(weight_between(points, {0, 1}, {2, 3}) == Approx(0.1));
  // Moving an end point by d leaves a least-squares residual of d / sqrt(20).
  points[0].y = 0.1;
  CHECK(weight_between(points, {0, 1}, {2, 3}) ==
        Approx(0.1 * (1 - 0.01 / 20 / 0.0025)).epsilon(0.02));
  points[0].y = 0.3;
  CHECK(weight_between(points, {0, 1}, {2, 3}) == 0);
}

TEST_CASE("the track finder finds the segments of tracks from the origin") {
  const TrackStudy study = study_tracks({}, {}, 40);
  CHECK(study.chip.efficiency() >= 0.98);
  CHECK(study.chip.purity() >= 0.96);
  CHECK(study.histogram.efficiency() > 0.7);
}

TEST_CASE("undirected segments find tracks from elsewhere, where histogramming fails") {
  const TrackStudy study =
      study_tracks({.vertex_spread = 0.5}, {.sense = SegmentSense::undirected}, 20);
  CHECK(study.chip.efficiency() >= 0.95);
  CHECK(study.histogram.efficiency() < 0.6);
}

TEST_CASE("type 2 coefficients help with close tracks") {
  const TrackEventConfig flat{.largest_dip = 0};
  CHECK(study_tracks(flat, {}, 60).chip.right > study_tracks(flat, {.type2 = 0}, 60).chip.right);
  for (const double stagger : {0.01, 0.03})
    CHECK(find_tracks(concentric_arcs(0.98, stagger), {}).perfect());
}

TEST_CASE("segments are scored without their direction") {
  const SegmentScore score = score_segments(std::vector<PointPair>{{1, 0}, {0, 1}, {0, 2}},
                                            std::vector<PointPair>{{0, 1}, {1, 2}, {2, 3}, {3, 4}});
  CHECK(score.efficiency() == 0.25);
  CHECK(score.purity() == 0.5);
}

TEST_CASE("Hebbian recall holds at a low load and breaks down at a high one") {
  CHECK(study_recall(400, 0.08, 8) > 0.99);
  CHECK(study_recall(400, 0.22, 8) < 0.6);
  const Pattern pattern = random_patterns(1, 200, {1, "pattern"}).front();
  CHECK(overlap(with_flips(pattern, 0.1, {1, "flips"}), pattern) == Approx(0.8));
}

TEST_CASE("the filter's lines settle at the dot products") {
  Network filter = filter_network(std::vector<Pattern>{{1, 0, 1}, {0, 2, -1}, {0.5, 1, 1}});
  present({1, 0.5, 0.25}, filter);
  const Circuit circuit = build_circuit(filter);
  Transient run(circuit, stimulus_of(filter, circuit));
  run.finish();
  CHECK(run.state()[3] / circuit.unit_volts == Approx(1.25).margin(2e-3));
  CHECK(run.state()[4] / circuit.unit_volts == Approx(0.75).margin(2e-3));
  CHECK(best_template(std::vector{9.0, 9.0, 9.0, 1.0, 3.0, 2.0}, 3) == 1);
}
