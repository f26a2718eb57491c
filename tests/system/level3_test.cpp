#include <algorithm>
#include <catch2/catch.hpp>

#include "tests/system/chain_run.hpp"

namespace trigsim {
namespace {

TEST_CASE("level3.finder chooses the firmware, and tracks.csv has each track beside its particle") {
  const auto run_with = [](const std::string& finder) {
    return test::ChainRun("delphi",
                          {"level3.finder=" + finder, "events.source=gun", "events.pt=3GeV",
                           "events.charge=-1", "events.count=5", "detector.cracks=false"});
  };
  const auto follower = run_with("follower");
  const auto segments = run_with("segments");
  CHECK(segments.summary("triggers.level3.latency_ns.min") >
        follower.summary("triggers.level3.latency_ns.min"));
  for (const auto& table : {follower.file("tracks.csv"), segments.file("tracks.csv")}) {
    CHECK(std::ranges::count(table, '\n') == 6);
    CHECK_THAT(table, Catch::StartsWith("event,charge,pt_gev,") && Catch::Contains("\n4,-1,") &&
                          Catch::Contains(",1,-1,3,"));
  }
}

}  // namespace
}  // namespace trigsim
