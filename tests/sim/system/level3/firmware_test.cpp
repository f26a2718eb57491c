#include <catch2/catch.hpp>
#include <cmath>

#include "models/detector/digitiser.hpp"
#include "models/detector/generated_events.hpp"
#include "models/detector/readout_format.hpp"
#include "sim/system/driver.hpp"
#include "sim/system/level3/monitor.hpp"
#include "sim/system/level3/settings.hpp"
#include "sim/system/network/network.hpp"
#include "sim/system/network/settings.hpp"
#include "tests/support/files.hpp"

namespace trigsim {
namespace {

constexpr int most_hits = 4096;

Scenario scenario_for(const std::string& finder) {
  const auto firmware = test::source_folder() / "tests/sim/system/level3/bench.occ";
  Scenario scenario(join({network_settings(firmware.string()), level3_settings()}));
  scenario.set("level3.finder", finder);
  scenario.set("network.memory", "8MiB");
  return scenario;
}

// Runs the shipped master and workers on the given events, and keeps what they report.
class Bench : public System {
 public:
  Bench(const std::string& finder, const std::vector<Event>& events, const Geometry& geometry = {})
      : scenario_(scenario_for(finder)),
        network_("network", describe_network(scenario_, with_level3({}, scenario_)),
                 host_options(scenario_), {scenario_, Engine::fast, {}, results}, *this),
        monitor_(geometry, network_.exchange()) {
    host::Words words;
    for (const Event& event : events) {
      words.push_back(static_cast<std::int32_t>(event.readout.hits.size()));
      for (const Hit& hit : event.readout.hits) words.push_back(pack_hit(hit));
      monitor_.expect(event);
    }
    network_.exchange().provide("events", words);
    network_.exchange().on_block([this](const host::Block& block) {
      reports.push_back(decode_tracks(block.words, most_hits));
    });
    const RunEnd end = drive(*this, {.until = 100s});
    INFO(end.outcome.reason);
    REQUIRE(end.outcome.ending == Ending::finished);
    REQUIRE(reports.size() == events.size());
  }

  void report() override { monitor_.report(results); }
  double real(std::string_view key) const { return std::get<double>(*results.find(key)); }
  const TrackScore& score() const { return monitor_.score(); }

  Results results;
  std::vector<TrackReport> reports;

 private:
  Scenario scenario_;
  TransputerNetwork network_;
  Level3Monitor monitor_;
};

void add_events(std::vector<Event>& events, const SourceConfig& source,
                const DetectorConfig& detector, int count) {
  const auto stream = generate_events(source, detector, 7, count);
  for (Event event; stream->next(event);) events.push_back(event);
}

// A full buffer of hits, each where `place` puts it.
template <class Place>
Event full_event(const Geometry& geometry, Place place) {
  Digitiser digitiser(geometry);
  for (int hit = 0; hit < most_hits; ++hit) digitiser.add(digitiser.hit_at(place(hit)));
  Event event;
  digitiser.finish(event);
  return event;
}

void check_z_decays(const std::string& finder) {
  std::vector<Event> events;
  add_events(events, {}, {}, 100);
  const Bench bench(finder, events);
  CHECK(bench.score().wanted > 500);
  CHECK(bench.real("tracks.efficiency") >= 0.95);
  CHECK(bench.real("tracks.false_fraction") <= 0.05);
  CHECK(bench.score().well_measured > 0.9 * bench.score().found);
}

TEST_CASE("the follower finds 95 % of the stiff tracks of Z decays, with under 5 % false") {
  check_z_decays("follower");
}
TEST_CASE("the segment network finds 95 % of the stiff tracks of Z decays, with under 5 % false") {
  check_z_decays("segments");
}

void check_exact_tracks(const std::string& finder) {
  DetectorConfig detector = DetectorConfig::ideal();
  detector.geometry.field = 2;
  for (double& radius : detector.geometry.row_radius) radius *= 0.8;
  std::vector<Event> events;
  for (const double pt : {0.5, 2.0, 10.0}) {
    add_events(events, {.mixture = {{Source::gun}}, .gun = {.pt = pt}}, detector, 100);
  }
  const Bench bench(finder, events, detector.geometry);
  for (std::size_t index = 0; index < events.size(); ++index) {
    REQUIRE(bench.reports[index].tracks.size() == 1);
    const FoundTrack& track = bench.reports[index].tracks[0];
    const TrueTrack& particle = events[index].truth.tracks.at(0);
    CHECK(track.hits.size() == pad_rows);
    CHECK(track.charge * track.pt == Approx(particle.charge * particle.pt).epsilon(0.04));
    CHECK(std::abs(std::remainder(track.phi - particle.phi, full_turn)) < 0.01);
    CHECK(track.theta == Approx(particle.theta).margin(0.01));
  }
}

TEST_CASE("the follower measures exact tracks, in a chamber of another size and field") {
  check_exact_tracks("follower");
}
TEST_CASE("the segment network measures exact tracks, in a chamber of another size and field") {
  check_exact_tracks("segments");
}

void check_overfull_events(const std::string& finder) {
  const Geometry geometry;
  std::vector<Event> events(1);
  add_events(events, {.mixture = {{Source::noise}}}, {.noise = 0.05}, 3);
  events.push_back(full_event(geometry, [](int hit) { return RowPoint{hit % 16, 0, 0}; }));
  events.push_back(full_event(geometry, [](int) { return RowPoint{15, 0, -134}; }));
  // 256 straight tracks in one worker's share, which are more than it has room for.
  events.push_back(full_event(
      geometry, [](int hit) { return RowPoint{hit % 16, (hit >> 4) * full_turn / 256, 0}; }));
  add_events(events, {.mixture = {{Source::gun}}}, DetectorConfig::ideal(), 1);

  const Bench bench(finder, events);
  for (const int quiet : {0, 1, 2, 3}) {
    CHECK(bench.reports[quiet].tracks.size() <= 1);
    CHECK_FALSE(bench.reports[quiet].cut_short);
  }
  CHECK(bench.reports[0].tracks.empty());
  CHECK(bench.reports[4].cut_short);
  // Four windows for each of these hits are more work than a worker may do; two are not.
  CHECK(bench.reports[5].cut_short == (finder == "segments"));
  CHECK(bench.reports[5].tracks.empty());
  CHECK(bench.reports[6].cut_short);
  CHECK(bench.reports[7].tracks.size() == 1);
}

TEST_CASE("the follower survives empty, noisy and overfull events") {
  check_overfull_events("follower");
}
TEST_CASE("the segment network survives empty, noisy and overfull events") {
  check_overfull_events("segments");
}

void check_extreme_chamber(const std::string& finder) {
  DetectorConfig detector{.noise = 0.05};
  Geometry& geometry = detector.geometry;
  geometry.field = 4;
  geometry.half_length = 160;
  for (int row = 0; row < pad_rows; ++row) geometry.row_radius[row] = (row < 8 ? 10 : 185) + row;
  std::vector<Event> events;
  add_events(events, {}, detector, 10);
  const Bench bench(finder, events, geometry);
  CHECK(bench.score().tracks > 0);
}

TEST_CASE("the follower does not overflow in the most extreme chamber that the settings allow") {
  check_extreme_chamber("follower");
}
TEST_CASE(
    "the segment network does not overflow in the most extreme chamber that the settings allow") {
  check_extreme_chamber("segments");
}

}  // namespace
}  // namespace trigsim
