#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <memory>
#include <set>

#include "tests/system/chain_run.hpp"

namespace trigsim::test {
namespace {

// The fewest tracks that could fire these bits, if one track may fire two neighbours.
int fewest_tracks(unsigned bits, int ring) {
  int fewest = 99;
  for (int first = 0; first < std::max(ring, 1); ++first) {
    unsigned rest = ring == 0 ? bits : (bits | bits << ring) >> first & ((1U << ring) - 1);
    int tracks = 0;
    for (; rest != 0; ++tracks) rest &= ~(3U << std::countr_zero(rest));
    fewest = std::min(fewest, tracks);
  }
  return fewest;
}

TEST_CASE("level 2 counts tracks, with or without merging neighbours") {
  const bool merge = GENERATE(true, false);
  const std::string logic = GENERATE("contiguity", "neural");
  const int wanted = merge ? 3 : 4;
  // The prescale spares level 3 the work.
  const ChainRun run("delphi", {"events.count=150", "level2.prescale=1000", "level2.logic=" + logic,
                                "level2.tracks=" + std::to_string(wanted),
                                merge ? "level2.merge=true" : "level2.merge=false"});
  std::set<bool> seen;
  for (const ChainRun::Row& row : run.rows()) {
    const auto count = [&](const std::string& column, int ring) {
      const auto bits = static_cast<unsigned>(row.at(column));
      return merge ? fewest_tracks(bits, ring) : std::popcount(bits);
    };
    const int by_sectors = logic == "contiguity" ? count("contiguity_sectors", 12) : 0;
    const bool enough = std::max(count(logic + "_slices", 0), by_sectors) >= wanted;
    CHECK(row.at("accepted") + row.at("prescaled") == enough);
    seen.insert(enough);
  }
  CHECK(seen.size() == 2);
  CHECK(run.summary("triggers.level2.late") == 0);
}

TEST_CASE("a prescale lets through the first event that passes, and then every nth") {
  const ChainRun run("delphi", {"events.source=gun", "events.count=30", "level2.logic=contiguity",
                                "level2.prescale=4"});
  int passed = 0;
  for (const ChainRun::Row& row : run.rows()) {
    const bool passes = row.at("contiguity_slices") != 0;
    CHECK(row.at("accepted") == (passes && passed % 4 == 0));
    passed += passes;
  }
  const int let_through = (passed + 3) / 4;
  CHECK(run.summary("level2.prescaled") == passed - let_through);
}

TEST_CASE("a timeout meets the deadline on the contiguity word when the chips are slow") {
  const auto run_with = [](const std::string& strobe) {
    return std::make_unique<ChainRun>(
        "delphi", std::vector<std::string>{"events.source=gun", "events.count=12",
                                           "level2.timeout=7us", "neural.strobe=" + strobe});
  };
  const auto slow = run_with("30us");
  CHECK(slow->summary("level2.timed_out") == 12);
  CHECK(slow->summary("triggers.level2.accepted") == slow->summary("triggers.contiguity.accepted"));
  CHECK(slow->summary("triggers.level2.late") == 0);
  const auto usual = run_with("8us");
  CHECK(usual->summary("level2.timed_out") == 0);
  CHECK(usual->summary("triggers.level2.accepted") > slow->summary("triggers.level2.accepted"));
  CHECK(usual->summary("triggers.level2.late") == 0);
}

}  // namespace
}  // namespace trigsim::test
