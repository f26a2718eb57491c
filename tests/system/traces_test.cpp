#include <catch2/catch.hpp>

#include "tests/support/files.hpp"
#include "tests/support/vcd.hpp"
#include "tests/system/program.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using Words = std::vector<std::string>;

Words values_of(const std::string& trace, const std::string& signal) {
  const auto waves = test::parse_vcd(test::read_text(test::source_folder() / "traces" / trace));
  Words values;
  for (const auto& [time, value] : waves.at(signal).changes) values.push_back(value);
  return values;
}

TEST_CASE("the reference traces are what the program writes") {
  const test::ScratchFolder folder;
  const auto kept = test::source_folder() / "traces";
  const auto run = test::run_program({kept / "regenerate", test::trigsim_path(), folder.path()});
  INFO(run.err);
  REQUIRE(run.status == 0);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 6);
  for (const auto& fresh : fs::directory_iterator(folder.path())) {
    const auto name = fresh.path().filename();
    if (test::read_text(fresh) != test::read_text(kept / name)) {
      FAIL_CHECK(name << " has changed; if it should have, run ./dev traces");
    }
  }
}

TEST_CASE("the reference traces show what they are named for") {
  CHECK(values_of("link-byte.vcd", "node0.link1.a_to_b_byte").back() == "10100101");
  // 1 1, then 1 0 1 0 0 1 0 1, then 0.
  CHECK(values_of("link-byte.vcd", "node0.link1.a_to_b").size() == 1 + 8);
  CHECK(values_of("link-byte.vcd", "node0.link1.b_to_a") == Words{"0", "1", "0"});
  CHECK(values_of("pre-emption.vcd", "node0.priority") == Words{"low", "high", "low"});
  CHECK(values_of("pre-emption.vcd", "node0.idle") == Words{"0"});
  CHECK(values_of("event.vcd", "controller.link1.link_out_byte").back() == "1");
}

// Between them they have every kind of module, and of signal.
TEST_CASE("vcd2fst and fst2vcd accept a scenario's traces, and find the same in both") {
  const auto scenario = GENERATE(
      Words{"delphi", "--set", "events.count=1", "--set", "events.source=gun", "--trace-event",
            "0"},
      Words{"link-bandwidth", "--set", "link.crossbars=1", "--until", "1ms"}, Words{"analog"},
      Words{"analog-link", "--until", "1ms"}, Words{"spot-life", "--until", "1ms"});
  INFO(scenario.front());
  const test::ScratchFolder folder;
  for (const std::string file : {"ours.vcd", "ours.fst"}) {
    Words command{"run", "--trace", file, "--overwrite", "--trace-signals", "*"};
    command.insert(command.end(), scenario.begin(), scenario.end());
    REQUIRE_THAT(test::run_trigsim(command, folder.path()).out, Contains("Waveform: " + file));
  }
  const auto convert = [&](const Words& command) {
    const auto run = test::run_program(command, folder.path());
    CHECK(run.status == 0);
    CHECK(run.err.empty());
    return run.out;
  };
  convert({"vcd2fst", "ours.vcd", "theirs.fst"});
  const auto written = test::parse_vcd(test::read_text(folder.path() / "ours.vcd"));
  const auto converted = test::parse_vcd(convert({"fst2vcd", "theirs.fst"}));
  const bool same = converted == test::parse_vcd(convert({"fst2vcd", "ours.fst"}));
  CHECK(same);
  REQUIRE(converted.size() == written.size());
  for (const auto& [name, wave] : written) {
    if (converted.at(name).changes.size() != wave.changes.size()) FAIL_CHECK(name << " differs");
  }
}

}  // namespace
}  // namespace trigsim
