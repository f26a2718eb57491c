#include <catch2/catch.hpp>
#include <set>

#include "tests/system/chain_run.hpp"

namespace trigsim::test {
namespace {

double stage_sum(const ChainRun::Row& row) {
  double sum = 0;
  for (const char* stage : {"drift_ns", "lattice_ns", "analog_ns", "link_ns", "firmware_ns"}) {
    sum += row.at(stage);
  }
  return sum;
}

// A chain whose one transputer runs `body`, with the trigger adaptor on link 1.
class OwnController {
 public:
  explicit OwnController(const std::string& body, const std::string& more_devices = {}) {
    folder_.write("own.occ", R"(#INCLUDE "hostio.inc"
PROC own (CHAN OF SP fs, ts)
  CHAN OF ANY in, out :
  PLACE out AT 1 :
  PLACE in AT 5 :
  [3]BYTE contiguity :
  [2]BYTE neural :
)" + body + ":\n");
    scenario_ = folder_.write("own.toml", R"(format = 1
events.count = 3
network.firmware = "own.occ"
[[device]]
kind = "trigger-adaptor"
link = "0.1"
)" + more_devices);
  }

  const std::string& scenario() const { return scenario_; }

 private:
  ScratchFolder folder_;
  std::string scenario_;
};

TEST_CASE("the stages of each event add up to its latency, which meets the deadline") {
  const ChainRun run("delphi", {"events.count=6"});
  REQUIRE(run.rows().size() == 6);
  for (const ChainRun::Row& row : run.rows()) {
    CHECK(stage_sum(row) == Approx(row.at("latency_ns")).epsilon(1e-12));
    CHECK(row.at("latency_ns") <= 39000);
    CHECK(row.at("drift_ns") == Approx(134 / 6.72e-3));
    CHECK(row.at("lattice_ns") + row.at("analog_ns") == Approx(8000));
    // Two bytes out and one back, each of 11 bits at 50 ns.
    CHECK(row.at("link_ns") == Approx(3 * 550).epsilon(0.2));
    CHECK(row.contains("tracks") == (row.at("accepted") == 1));
  }
}

TEST_CASE("slower hardware lengthens its own stage") {
  const auto first_event = [](const std::string& setting) {
    return ChainRun("delphi", {"events.count=1", "events.source=gun", setting}).rows().at(0);
  };
  const auto usual = first_event("seed=1");
  const auto slow_link = first_event("network.link_speed=10Mbit/s");
  const auto slow_controller = first_event("network.node.1.clock=5MHz");
  CHECK(slow_link.at("link_ns") == Approx(2 * usual.at("link_ns")).epsilon(0.05));
  // At a quarter of the speed it is not even ready for the neural word, which is no fault of the
  // link.
  CHECK(slow_controller.at("firmware_ns") > 4 * usual.at("firmware_ns") + 1000);
  CHECK(slow_controller.at("link_ns") == Approx(usual.at("link_ns")).margin(400));
  CHECK(first_event("neural.strobe=10us").at("latency_ns") ==
        Approx(usual.at("latency_ns") + 2000).margin(100));
}

TEST_CASE("the engines agree on the whole chain, to the cycle") {
  const std::vector<std::string> at_random{"events.count=30", "events.source=gun",
                                           "events.rate=4kHz", "level2.logic=both"};
  for (const auto& settings : {{"events.count=2"}, at_random}) {
    const ChainRun fast("delphi", settings);
    const ChainRun reference("delphi", settings, {"--engine", "reference"});
    CHECK(fast.summary("triggers.level3.accepted") > 0);
    CHECK(fast.file("events.csv") == reference.file("events.csv"));
    CHECK(fast.file("summary.json") == reference.file("summary.json"));
  }
}

TEST_CASE("level 2 applies its logic to the two triggers") {
  // With these settings each trigger sometimes fires without the other.
  for (const std::string logic : {"either", "both", "contiguity", "neural"}) {
    const ChainRun run("delphi", {"events.source=gun", "events.count=30", "neural.threshold=14",
                                  "detector.hit_efficiency=0.9", "level2.logic=" + logic});
    std::set<std::pair<bool, bool>> seen;
    for (const ChainRun::Row& row : run.rows()) {
      const bool path = row.at("contiguity_slices") != 0;
      const bool neural = row.at("neural_slices") != 0;
      seen.emplace(path, neural);
      const std::map<std::string, bool> expected{{"either", path || neural},
                                                 {"both", path && neural},
                                                 {"contiguity", path},
                                                 {"neural", neural}};
      CHECK(row.at("accepted") == expected.at(logic));
    }
    CHECK(seen.size() == 4);
  }
}

TEST_CASE("level 2 can ask for paths that end opposite each other") {
  const ChainRun run("delphi",
                     {"events.count=8", "level2.logic=contiguity", "level2.back_to_back=true"});
  std::set<bool> seen;
  for (const ChainRun::Row& row : run.rows()) {
    const auto sectors = static_cast<unsigned>(row.at("contiguity_sectors"));
    bool opposite = false;
    for (int a = 0; a < 12; ++a) {
      for (int b = a + 5; b <= a + 7; ++b) opposite |= (sectors >> a & sectors >> b % 12 & 1) != 0;
    }
    CHECK(row.at("accepted") == opposite);
    if (sectors != 0) seen.insert(opposite);
  }
  CHECK(seen.size() == 2);
}

TEST_CASE("events that come during a read-out are lost, and the rows stay in order") {
  const ChainRun run("delphi", {"events.count=60", "events.source=gun", "events.rate=10kHz"});
  const double lost = run.summary("events.lost");
  CHECK(lost > 20);
  CHECK(run.summary("dead_time_fraction") == Approx(lost / 60).margin(0.15));
  CHECK(run.summary("triggers.level2.events") == 60 - lost);
  CHECK(run.summary("triggers.level3.events") == run.summary("triggers.level2.accepted"));
  for (int event = 0; event < 60; ++event) CHECK(run.rows().at(event).at("event") == event);
}

TEST_CASE("hits that do not fit the read-out buffer are counted") {
  const ChainRun run("delphi", {"events.count=1", "events.source=noise", "detector.noise=0.2"});
  CHECK(run.summary("readout.most_hits") == 4096);
  CHECK(run.summary("readout.dropped_hits") == run.rows().at(0).at("hits") - 4096);
}

TEST_CASE("tracing changes no result, and both engines write the same waveform") {
  const std::vector<std::string> settings{"events.count=3", "events.source=gun"};
  const ChainRun plain("delphi", settings);
  const ChainRun fast("delphi", settings, {"--trace", "run/t.vcd"});
  const ChainRun reference("delphi", settings, {"--trace", "run/t.vcd", "--engine", "reference"});
  CHECK(fast.file("events.csv") == plain.file("events.csv"));
  CHECK(fast.file("summary.json") == plain.file("summary.json"));
  CHECK((fast.file("t.vcd") == reference.file("t.vcd")));
}

TEST_CASE("a controller may answer from the contiguity word alone") {
  const OwnController early(R"(  SEQ
    out ! 0 (BYTE)
    in ? contiguity
    WHILE contiguity[2] < 128 (BYTE)
      SEQ
        out ! 1 (BYTE)
        in ? neural
        in ? contiguity
)");
  const ChainRun run(early.scenario());
  CHECK(run.summary("triggers.level2.accepted") == 3);
  CHECK(run.summary("triggers.level2.latency_ns.max") <
        run.summary("triggers.neural.latency_ns.min"));
  for (const ChainRun::Row& row : run.rows()) CHECK(stage_sum(row) == Approx(row.at("latency_ns")));
}

TEST_CASE("a stuck chain says what it waits for") {
  const OwnController silent("  in ? contiguity\n");
  const OwnController undecided("  SEQ\n    out ! 0 (BYTE)\n    WHILE TRUE\n      in ? neural\n");
  for (const auto& [controller, awaited] :
       {std::pair{&silent, "ready byte"}, {&undecided, "verdict on event 0"}}) {
    const ProgramRun run = run_trigsim({"run", controller->scenario()});
    CHECK(run.status == 3);
    CHECK_THAT(run.out + run.err, Catch::Contains(awaited));
  }
}

TEST_CASE("a device that is named or wired twice is refused") {
  for (const auto& [kind, link, cause] : {std::tuple{"trigger", "0.2", "only one trigger-adaptor"},
                                          {"readout", "0.1", "device.1.link"}}) {
    const OwnController twice("  SKIP\n", std::string("[[device]]\nkind = \"") + kind +
                                              "-adaptor\"\nlink = \"" + link + "\"\n");
    const ProgramRun run = run_trigsim({"run", twice.scenario()});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Catch::Contains("own.toml:") && Catch::Contains(cause));
  }
}

}  // namespace
}  // namespace trigsim::test
