#include "models/detector/detector.hpp"

#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>

#include "models/detector/generated_events.hpp"
#include "models/detector/readout_format.hpp"

namespace trigsim {
namespace {

std::vector<Event> events_of(const SourceConfig& source, const DetectorConfig& detector, int count,
                             std::uint64_t seed = 1) {
  const auto stream = generate_events(source, detector, seed, count);
  std::vector<Event> events;
  for (Event event; stream->next(event);) events.push_back(event);
  return events;
}

SourceConfig only(Source source) { return {.mixture = {{source}}}; }

Event digitised(const std::vector<Vector3>& points) {
  Event event;
  Digitiser(Geometry{}).digitise(points, event);
  return event;
}

int cells_on(const Images& images) {
  int count = 0;
  for (const Image& image : images) {
    for (const Image::Row& row : image.rows) {
      for (const std::uint64_t word : row) count += std::popcount(word);
    }
  }
  return count;
}

bool has_track_within_one_slice(const Event& event) {
  std::vector<unsigned> common(event.truth.tracks.size(), ~0U);
  for (std::size_t hit = 0; hit < event.readout.hits.size(); ++hit) {
    common.at(event.truth.track_of_hit[hit]) &= event.readout.hits[hit].slices;
  }
  for (std::size_t track = 0; track < common.size(); ++track) {
    if (common[track] != 0 && event.truth.tracks[track].crosses_all_rows()) return true;
  }
  return false;
}

template <class Measure>
double mean(const std::vector<Event>& events, Measure measure) {
  double sum = 0;
  for (const Event& event : events) sum += static_cast<double>(measure(event));
  return sum / static_cast<double>(events.size());
}

TEST_CASE("a measured point goes to its row, its column and its slices") {
  const Event event = digitised({{0, -40, 0}, {109, 1, 120}, {-60, 0.1, 7}});
  const std::vector<Hit>& hits = event.readout.hits;
  REQUIRE(hits.size() == 3);
  using Cell = std::tuple<int, int, int>;
  CHECK(Cell(hits[0].row, hits[0].column, hits[0].slices) == Cell(15, 0, 0b10'0000'0000));
  CHECK(Cell(hits[1].row, hits[1].column, hits[1].slices) == Cell(4, 71, 0b00'0010'0000));
  CHECK(Cell(hits[2].row, hits[2].column, hits[2].slices) == Cell(0, 108, 0b00'0011'0000));
  CHECK(in_nanoseconds(hits[0].arrival) == Approx(2083.3).margin(0.1));
  CHECK(in_nanoseconds(hits[2].arrival) == Approx(19940.5).margin(0.1));
  CHECK(event.readout.images[4].test(0, 108));
  CHECK(cells_on(event.readout.images) == 4);
  CHECK_FALSE(event.truth.known);
}

TEST_CASE("points outside the chamber are counted by reason") {
  const Event event = digitised({{37.4, 0, 0}, {37.5, 0, 0}, {111.7, 0, 0}, {50, 0, -134.1}});
  CHECK(event.readout.hits.size() == 1);
  CHECK(event.dropped[Drop::off_pad_rows] == 2);
  CHECK(event.dropped[Drop::beyond_end_plate] == 1);
}

TEST_CASE("the read-out word holds the row, phi and z") {
  const Event event = digitised({{0, 109.5, -100}, {40, -1e-9, 1}});
  CHECK(pack_hit(event.readout.hits[0]) == (15U << 28 | 4096 << 14 | (8192 - 5000)));
  CHECK(pack_hit(event.readout.hits[1]) == 8192 + 50);
}

TEST_CASE("a track from the gun lies whole within one slice of an ideal detector") {
  const double pt = GENERATE(0.5, 2.0, 45.0);
  for (const Event& event :
       events_of({.mixture = {{Source::gun}}, .gun = {.pt = pt}}, DetectorConfig::ideal(), 300)) {
    REQUIRE(event.readout.hits.size() == pad_rows);
    CHECK(has_track_within_one_slice(event));
    CHECK(event.truth.tracks.at(0).pt == Approx(pt));
  }
}

TEST_CASE("every crossing becomes a hit or is counted, at the rates set") {
  const auto events = events_of(only(Source::gun), {.hit_efficiency = 0.9, .noise = 0}, 3000);
  DropCounts dropped;
  double hits = 0;
  for (const Event& event : events) {
    dropped += event.dropped;
    hits += static_cast<double>(event.readout.hits.size());
  }
  const double crossings = 3000 * pad_rows;
  const double in_cracks = dropped[Drop::in_crack];
  CHECK(hits + in_cracks + dropped[Drop::inefficiency] == Approx(crossings).margin(5));
  // Six cracks of 3.2 cm, averaged over the rows' circumferences.
  CHECK(in_cracks / crossings == Approx(0.045).margin(0.008));
  CHECK(hits / (crossings - in_cracks) == Approx(0.9).margin(0.005));
}

TEST_CASE("hits are smeared by the resolutions") {
  DetectorConfig config = DetectorConfig::ideal();
  config.rphi_resolution = 0.023;
  config.z_resolution = 0.09;
  Detector detector(config, 1);
  const std::vector<Particle> straight{{.charge = 1, .momentum = {0, 1e6, 0}}};
  double rphi_squares = 0;
  double z_squares = 0;
  for (Event event; event.index < 300; ++event.index) {
    detector.observe(straight, event);
    for (const Hit& hit : event.readout.hits) {
      rphi_squares += std::pow((hit.phi - full_turn / 4) * config.geometry.row_radius[hit.row], 2);
      z_squares += hit.z * hit.z;
    }
  }
  CHECK(std::sqrt(rphi_squares / (300 * pad_rows)) == Approx(0.023).epsilon(0.04));
  CHECK(std::sqrt(z_squares / (300 * pad_rows)) == Approx(0.09).epsilon(0.04));
}

TEST_CASE("close hits merge, and a late particle seems nearer the middle") {
  DetectorConfig config = DetectorConfig::ideal();
  config.two_hit_resolution = 1;
  Detector detector(config, 1);
  Event event;
  // 1 cm apart at a radius of 60 cm, between rows 4 and 5, and on either side of phi = 0.
  detector.observe(std::vector<Particle>{{.charge = 1, .momentum = {12e4, 1e3, 0}},
                                         {.charge = 1, .momentum = {12e4, -1e3, 0}}},
                   event);
  CHECK(event.dropped[Drop::merged] == 5);
  CHECK(event.readout.hits.size() == 27);

  detector.observe(std::vector<Particle>{{.charge = 1, .momentum = {1e4, 0, -1e3}, .delay = 1us}},
                   event);
  CHECK(event.dropped[Drop::out_of_time] == 6);
  CHECK(event.readout.hits.front().z == Approx(-10.95 + 6.72).margin(1e-3));
}

TEST_CASE("noise turns each cell on with the chance set") {
  const double noise = GENERATE(0.0, 0.002, 0.1, 1.0);
  const int count = noise < 0.01 ? 400 : 8;
  const auto events = events_of(only(Source::noise), {.noise = noise}, count);
  CHECK(mean(events, [](const Event& event) { return cells_on(event.readout.images); }) ==
        Approx(noise * 23040).epsilon(0.025));
  CHECK(std::ranges::is_sorted(events[0].readout.hits, {}, &Hit::arrival));
}

TEST_CASE("hot and dead cells are the same in every event") {
  const auto hot = events_of(only(Source::noise), {.noise = 0, .hot_cells = 0.05}, 2);
  CHECK(hot[0].readout == hot[1].readout);
  CHECK(cells_on(hot[0].readout.images) == Approx(1152).margin(100));

  const auto dead = events_of(only(Source::gun), {.noise = 1, .dead_cells = 0.25}, 2);
  CHECK(dead[0].readout.images[0] == dead[1].readout.images[9]);
  CHECK(cells_on(dead[0].readout.images) == Approx(0.75 * 23040).epsilon(0.04));
}

TEST_CASE("noise clusters add about a dozen hits each") {
  const auto events = events_of(only(Source::noise), {.noise = 0, .noise_clusters = 3}, 400);
  CHECK(mean(events, [](const Event& event) { return event.readout.hits.size(); }) ==
        Approx(35).margin(3));
}

TEST_CASE("an event depends on its seed and index, and its tracks not on the noise") {
  const auto events = events_of({}, {}, 3);
  CHECK(events[2].readout == events_of({}, {}, 5)[2].readout);
  CHECK(events[2].readout != events_of({}, {}, 3, 2)[2].readout);

  const auto quiet = events_of({}, {.noise = 0}, 3);
  std::vector<Hit> from_tracks;
  for (std::size_t hit = 0; hit < events[2].readout.hits.size(); ++hit) {
    if (events[2].truth.track_of_hit[hit] == Truth::no_track) continue;
    from_tracks.push_back(events[2].readout.hits[hit]);
  }
  CHECK_FALSE(from_tracks.empty());
  CHECK(from_tracks == quiet[2].readout.hits);
}

TEST_CASE("hadronic Z decays have about 20 charged particles, and one decay in eight is leptonic") {
  int leptonic = 0;
  double charged = 0;
  const int count = 3000;
  for (int index = 0; index < count; ++index) {
    RandomStream random(1, "z", index);
    std::vector<Particle> particles;
    generate_particles(Source::z_decay, {}, {}, random, particles);
    double energy = 0;
    for (const Particle& particle : particles) energy += particle.momentum.length();
    CHECK(energy < 1.1 * 91.19);
    std::erase_if(particles, [](const Particle& each) { return each.mass == electron_mass; });
    if (particles.size() <= 6) {
      ++leptonic;
    } else {
      charged += static_cast<double>(particles.size());
    }
  }
  CHECK(leptonic == Approx(0.126 * count).epsilon(0.15));
  CHECK(charged / (count - leptonic) == Approx(20).margin(1));
}

TEST_CASE("the backgrounds have their shapes") {
  const auto hits = [](const Event& event) { return event.readout.hits.size(); };
  const auto rows = [](const Event& event) {
    return event.truth.tracks.empty() ? 0 : std::popcount(event.truth.tracks[0].rows_crossed);
  };
  // A cosmic ray crosses most of its rows twice, and a curler its few rows many times.
  const auto cosmics = events_of(only(Source::cosmic), DetectorConfig::ideal(), 300);
  CHECK(mean(cosmics, hits) / mean(cosmics, rows) == Approx(1.8).margin(0.2));
  const auto curlers = events_of(only(Source::curler), DetectorConfig::ideal(), 300);
  CHECK(mean(curlers, rows) < 3);
  CHECK(mean(curlers, hits) / mean(curlers, rows) > 5);

  // Few beam-gas tracks point at the origin, so few stay in one slice.
  const auto beam_gas = events_of(only(Source::beam_gas), DetectorConfig::ideal(), 300);
  CHECK(mean(beam_gas, hits) > 20);
  CHECK(mean(beam_gas, has_track_within_one_slice) < 0.15);
}

TEST_CASE("a mixture draws each source by its share") {
  const auto events = events_of({.mixture = {{Source::cosmic, 30}, {Source::noise, 90}}},
                                DetectorConfig::ideal(), 2000);
  CHECK(mean(events, [](const Event& event) { return event.origin == "cosmic"; }) ==
        Approx(0.25).margin(0.03));
}

}  // namespace
}  // namespace trigsim
