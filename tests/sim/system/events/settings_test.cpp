#include "sim/system/events/settings.hpp"

#include <catch2/catch.hpp>

#include "models/detector/generated_events.hpp"
#include "tests/support/files.hpp"

namespace trigsim {
namespace {

Event first_event(const Scenario& scenario) {
  Event event;
  REQUIRE(open_events(scenario)->next(event));
  return event;
}

TEST_CASE("the default settings are the model's defaults") {
  const Scenario scenario(event_settings());
  Event expected;
  generate_events({}, {}, scenario.seed(), 1)->next(expected);
  const Event event = first_event(scenario);
  CHECK(event.readout.hits.size() == expected.readout.hits.size());
  CHECK(event.readout.images == expected.readout.images);
  CHECK(geometry_of(scenario).full_drift_time() == Geometry{}.full_drift_time());
  CHECK_FALSE(event_rate(scenario));
}

TEST_CASE("settings reach the gun and the chamber") {
  Scenario scenario(event_settings());
  scenario.set("events.source", "gun");
  scenario.set("events.count", "7");
  scenario.set("events.pt", "750MeV");
  scenario.set("events.charge", "-1");
  scenario.set("detector.noise", "0");
  scenario.set("detector.cracks", "false");
  scenario.set("detector.hit_efficiency", "0");
  scenario.set("detector.drift_speed", "134mm/us");
  const Event event = first_event(scenario);
  CHECK(event.truth.tracks.at(0).pt == Approx(0.75));
  CHECK(event.truth.tracks.at(0).charge == -1);
  CHECK(event.dropped[Drop::inefficiency] == 16);
  CHECK(event.readout.hits.empty());
  CHECK(open_events(scenario)->size() == 7);
  CHECK(in_nanoseconds(geometry_of(scenario).full_drift_time()) == Approx(10'000));

  Results results;
  report_drops(event.dropped, results);
  CHECK(std::get<std::int64_t>(*results.find("dropped.inefficiency")) == 16);
}

TEST_CASE("a mixture replaces the source and sets the rate, and files replace both") {
  Scenario scenario(event_settings());
  scenario.set("events.mixture.cosmic", "2kHz");
  scenario.set("events.mixture.beam-gas", "0.5Hz");
  scenario.set("events.mixture.noise", "0.5Hz");
  CHECK(first_event(scenario).origin == "cosmic");
  CHECK(event_rate(scenario)->hertz == 2001);
  scenario.set("events.rate", "10Hz");
  CHECK(event_rate(scenario)->hertz == 10);

  const test::ScratchFolder folder;
  scenario.set("events.files", folder.write("mine", "40 0 0\n").string());
  CHECK(first_event(scenario).origin == "mine");
}

TEST_CASE("the rows must be sixteen, in order") {
  Scenario scenario(event_settings());
  scenario.set("detector.row_radii", "40cm,50cm");
  CHECK_THROWS_WITH(geometry_of(scenario), Catch::Contains("detector.row_radii: needs 16 radii"));
}

}  // namespace
}  // namespace trigsim
