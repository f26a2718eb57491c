#include <bit>
#include <catch2/catch.hpp>

#include "tests/system/chain_run.hpp"

namespace trigsim::test {
namespace {

std::vector<int> slice_counts(const ChainRun& run, const std::string& column) {
  std::vector<int> counts;
  for (const double slices : run.column(column)) {
    counts.push_back(std::popcount(static_cast<unsigned>(slices)));
  }
  return counts;
}

TEST_CASE("three DELPHI events fire the known slices, within the deadlines") {
  const std::string events = outside_folder("TRIGSIM_DATA") / "delphi";
  const std::map<std::string, std::vector<int>> expected{
      {"w2", {5, 3, 4}}, {"w3", {6, 4, 6}}, {"w4", {6, 6, 6}}, {"w2h", {6, 8, 6}}};
  for (const auto& [mask, counts] : expected) {
    CAPTURE(mask);
    const ChainRun run("delphi", {"contiguity.mask=" + mask}, {"--events", events});
    CHECK(slice_counts(run, "contiguity_slices") == counts);
    CHECK(slice_counts(run, "neural_slices") == std::vector{7, 9, 6});
    CHECK(run.summary("triggers.level2.accepted") == 3);
    CHECK(run.summary("triggers.level2.latency_ns.max") <= 39000);
    for (const double lattice : run.column("lattice_ns")) CHECK(lattice <= 5000);
  }
}

TEST_CASE("each trigger alone decides as it does in the chain") {
  const ChainRun whole("delphi", {"events.count=4"});
  for (const std::string trigger : {"contiguity", "neural"}) {
    const ChainRun alone(trigger, {"events.count=4"});
    CHECK(alone.column(trigger + "_slices") == whole.column(trigger + "_slices"));
    for (const char* key : {".accepted", ".latency_ns.min", ".latency_ns.max"}) {
      CHECK(alone.summary("triggers." + trigger + key) ==
            whole.summary("triggers." + trigger + key));
    }
  }
}

TEST_CASE("the lattice's time is its mask, its steps and one more clock") {
  // A stiff track takes 15 steps, and w3 has 6 switches. The image is complete at 19,940 ns.
  const auto latency = [](const std::string& clock) {
    return ChainRun("contiguity", {"events.source=gun", "events.pt=40GeV", "events.count=5",
                                   "contiguity.mask=w3", "contiguity.clock=" + clock})
        .summary("triggers.contiguity.latency_ns.max");
  };
  CHECK(latency("25MHz") == 19960 + 22 * 40);
  CHECK(latency("5MHz") == 20000 + 22 * 200);
}

TEST_CASE("the engines agree on each trigger alone") {
  const std::vector<std::string> noisy{"events.count=40",       "events.rate=9kHz",
                                       "detector.noise=0.05",   "contiguity.mask=w2h",
                                       "contiguity.clock=7MHz", "contiguity.step_budget=24"};
  for (const auto& [scenario, settings] :
       {std::pair{"contiguity", noisy}, {"neural", {"events.count=2"}}}) {
    const ChainRun fast(scenario, settings);
    const ChainRun reference(scenario, settings, {"--engine", "reference"});
    CHECK(fast.file("events.csv") == reference.file("events.csv"));
    CHECK(fast.file("summary.json") == reference.file("summary.json"));
  }
}

TEST_CASE("a step budget flags the events that it cuts short") {
  const ChainRun run("contiguity", {"events.count=20", "contiguity.step_budget=14"});
  const ChainRun unlimited("contiguity", {"events.count=20"});
  CHECK(run.summary("triggers.contiguity.accepted") == 0);
  CHECK(run.column("cut_short") == unlimited.column("accepted"));
}

TEST_CASE("the default mask turns on with momentum as its geometry dictates") {
  // A two-column road holds a track that bends by 2.57 / pT columns with a chance of 2 minus that.
  const ChainRun run("contiguity", {"events.source=gun", "events.pt=2GeV", "events.count=4000",
                                    "detector.cracks=false", "detector.hit_efficiency=1"});
  CHECK(run.summary("triggers.contiguity.accepted") / 4000 == Approx(2 - 2.57 / 2).margin(0.03));
}

TEST_CASE("a level 1 accept costs the next crossing, and an event on it is lost") {
  const ChainRun run("contiguity", {"events.source=gun", "events.count=10000", "events.rate=1kHz"});
  CHECK(run.summary("dead_time_fraction") == Approx(0.022 / 1.022).epsilon(0.03));
  REQUIRE(run.rows().size() == 10000);
  int lost = 0;
  int wrong = 0;
  double last_taken = -2;
  for (const ChainRun::Row& row : run.rows()) {
    const bool dead = row.at("crossing") == last_taken + 1;
    if (!dead) last_taken = row.at("crossing");
    lost += dead;
    wrong += row.at("lost") != dead || row.contains("latency_ns") == dead;
  }
  CHECK(wrong == 0);
  CHECK(lost > 150);
  CHECK(run.summary("triggers.contiguity.events") == 10000 - lost);
}

TEST_CASE("a bad trigger setting is refused by name") {
  for (const std::string setting : {"contiguity.mask=w7", "contiguity.clock=26MHz",
                                    "events.rate=46kHz", "neural.step=1us", "neural.watch=x"}) {
    const ProgramRun run = run_trigsim({"run", "delphi", "--set", setting});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Catch::Contains(setting.substr(0, setting.find('='))));
  }
}

}  // namespace
}  // namespace trigsim::test
