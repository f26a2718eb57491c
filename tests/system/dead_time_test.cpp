#include <catch2/catch.hpp>

#include "tests/system/chain_run.hpp"

namespace trigsim::test {
namespace {

TEST_CASE("1 kHz of level 1 accepts makes the chain dead for 2.2 % of the crossings") {
  const ChainRun run("delphi", {"events.source=noise", "events.count=3000", "events.rate=1kHz"});
  CHECK(run.summary("dead_time_fraction") == Approx(0.0215).epsilon(0.05));
  CHECK(run.summary("dead_time.level1.crossings") == run.summary("triggers.level2.events"));
  CHECK(run.summary("dead_time.level1.lost_events") == run.summary("events.lost"));
  CHECK(run.summary("saturation_hz.level1") == Approx(1 / 44e-6));
  CHECK(run.summary("saturation_hz.level2") == Approx(1 / 44e-6));
}

TEST_CASE("20 Hz of 500 us read-outs makes the chain dead for 1 % of the crossings") {
  const ChainRun run("delphi", {"events.source=gun", "events.pt=20GeV", "detector.cracks=false",
                                "detector.noise=0.0073", "events.count=200", "events.rate=20Hz"});
  const double readout = run.summary("dead_time.readout.crossings");
  const double all = readout + run.summary("dead_time.level1.crossings") +
                     run.summary("dead_time.level3.crossings");
  CHECK(22 * readout / run.summary("triggers.level2.accepted") == Approx(500).epsilon(0.05));
  CHECK(run.summary("dead_time_fraction") * readout / all == Approx(0.01).epsilon(0.2));
}

TEST_CASE("a late verdict is level 2's dead time") {
  const ChainRun run("delphi", {"events.source=noise", "events.count=200", "events.rate=5kHz",
                                "neural.strobe=50us"});
  // The verdict comes at 74 us, after the crossings at 44 and 66 us.
  CHECK(run.summary("dead_time.level2.crossings") == 2 * run.summary("triggers.level2.events"));
  CHECK(run.summary("saturation_hz.level2") == Approx(1 / 88e-6));
  CHECK(run.summary("dead_time.level2.lost_events") > run.summary("dead_time.level1.lost_events"));
  CHECK_THAT(run.file("events.csv"), Catch::Contains(",1,level2,"));
}

TEST_CASE("a flooded chain takes events at the rate at which a calm one says level 3 saturates") {
  const ChainRun calm("delphi", {"events.source=gun", "events.count=60"});
  CHECK(calm.summary("dead_time_fraction") == 0);
  CHECK(calm.summary("dead_time.readout.crossings") == 0);
  CHECK(calm.summary("level3.most_events") == 1);

  const ChainRun flooded("delphi", {"events.source=gun", "events.count=2000", "events.rate=8kHz"});
  const double taken = flooded.summary("triggers.level2.events");
  const double seconds =
      (flooded.rows().back().at("crossing") - flooded.rows()[0].at("crossing")) * 22e-6;
  CHECK(taken / seconds == Approx(calm.summary("saturation_hz.level3")).epsilon(0.1));
  CHECK(flooded.summary("dead_time.level3.lost_events") > 0.8 * flooded.summary("events.lost"));
  CHECK(flooded.summary("level3.most_events") == 2);
  CHECK(flooded.summary("readout.longest_wait_ns") > 1e6);
}

}  // namespace
}  // namespace trigsim::test
