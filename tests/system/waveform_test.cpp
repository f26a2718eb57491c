#include <catch2/catch.hpp>

#include "sim/scenario/spelling.hpp"
#include "tests/support/files.hpp"
#include "tests/support/vcd.hpp"
#include "tests/system/program.hpp"

namespace trigsim {
namespace {

using Catch::Contains;

constexpr Time bit_time = 50ns;  // 20 Mbit/s

struct Packet {
  Time start;
  int byte;
};

// As a logic analyser would: a data packet is 1, 1, eight bits from the lowest, and 0.
// An acknowledge is 1, 0.
std::vector<Packet> data_packets(const test::Wave& wire) {
  std::vector<Packet> packets;
  Time busy_until{};
  for (const auto& [start, level] : wire.changes) {
    if (level == "0" || start < busy_until) continue;
    const auto bit = [&, from = start](int index) {
      return static_cast<int>(wire.bits_at(from + index * bit_time + bit_time / 2));
    };
    if (bit(1) == 0) continue;
    int byte = 0;
    for (int index = 0; index < 8; ++index) byte |= bit(2 + index) << index;
    REQUIRE(bit(10) == 0);
    packets.push_back({start, byte});
    busy_until = start + 11 * bit_time;
  }
  return packets;
}

struct TracedChain {
  std::filesystem::path run(const std::string& name, std::vector<std::string> options) const {
    options.insert(options.begin(), {"run", "delphi", "--set", "events.source=gun", "--set",
                                     "events.pt=5GeV", "--set", "events.count=3", "--out", name});
    const auto result = test::run_trigsim(options, folder.path());
    INFO(result.err);
    REQUIRE(result.status == 0);
    return folder.path() / name;
  }

  static double cell(const std::filesystem::path& run, int event, const std::string& column) {
    const auto lines = split(test::read_text(run / "events.csv"), '\n');
    const auto header = split(lines.front(), ',');
    const auto index = std::ranges::find(header, column) - header.begin();
    return std::stod(split(lines.at(1 + event), ',').at(index));
  }

  test::ScratchFolder folder;
};

TEST_CASE_METHOD(TracedChain,
                 "the trigger words and the verdict can be read off the link's wires") {
  const auto results = run("traced", {"--trace-event", "1"});
  const auto waves = test::parse_vcd(test::read_text(results / "trace.vcd"));
  const auto words = data_packets(waves.at("controller.link1.link_in"));
  const auto verdict = data_packets(waves.at("controller.link1.link_out"));
  REQUIRE(words.size() >= 5);
  REQUIRE(cell(results, 1, "accepted") == 1);

  CHECK((words[0].byte | (words[1].byte & 3) << 8) == cell(results, 1, "contiguity_slices"));
  CHECK((words[3].byte | words[4].byte << 8) == cell(results, 1, "neural_slices"));
  CHECK(verdict.at(0).byte == 1);

  const auto& busy = waves.at("chain.busy").changes;
  const auto& answered = waves.at("trigger_adaptor.verdict_valid").changes;
  const auto rise = [](const auto& changes) {
    return std::ranges::find(changes, "1", &test::Wave::Changes::value_type::second)->first;
  };
  CHECK(in_nanoseconds(rise(answered) - rise(busy)) == cell(results, 1, "latency_ns"));
}

TEST_CASE_METHOD(TracedChain, "both engines write the same trace, and it changes no result") {
  const auto plain = run("plain", {});
  const auto fast = run("fast", {"--trace-event", "1", "--trace-signals", "*"});
  const auto reference =
      run("reference", {"--trace-event", "1", "--trace-signals", "*", "--engine", "reference"});
  const bool same = test::read_text(fast / "trace.vcd") == test::read_text(reference / "trace.vcd");
  CHECK(same);
  for (const auto* file : {"events.csv", "summary.json"}) {
    CHECK(test::read_text(fast / file) == test::read_text(plain / file));
  }
  CHECK(test::run_program({"vcd2fst", "trace.vcd", "trace.fst"}, fast).status == 0);
}

TEST_CASE_METHOD(TracedChain, "the RTL's states go by their names in its source") {
  const auto results = run("named", {"--trace-event", "1"});
  const auto waves = test::parse_vcd(test::read_text(results / "trace.vcd"));
  for (const auto& [scope, source] : {std::pair{"contiguity", "contiguity/contiguity_sequencer.sv"},
                                      {"trigger_adaptor", "link/trigger_adaptor.sv"},
                                      {"readout_adaptor", "link/readout_adaptor.sv"}}) {
    // An accepted event takes each machine once round its states, in the order of their values.
    auto changes = waves.at(scope + std::string(".state")).changes;
    CHECK(changes.rbegin()->second == changes.begin()->second);
    changes.erase(changes.rbegin()->first);
    std::string listed;
    for (const auto& [time, name] : changes)
      listed += (listed.empty() ? "{\n    " : ",\n    ") + name;
    CHECK_THAT(test::read_text(test::source_folder() / "hw" / source),
               Contains(listed + "\n  } state_e"));
  }
}

TEST_CASE("a rerun traces the first event that misses its deadline") {
  const test::ScratchFolder folder;
  const auto run = [&](const std::string& name, std::vector<std::string> options) {
    options.insert(options.begin(), {"run", "delphi", "--set", "events.count=4", "--set",
                                     "events.source=gun", "--out", name});
    return test::run_trigsim(options, folder.path());
  };
  const auto none = run("none", {"--trace-event", "late"});
  CHECK(none.status == 0);
  CHECK_THAT(none.out, Contains("No event missed a deadline"));
  CHECK(test::run_program({"vcd2fst", "none/trace.vcd", "none.fst"}, folder.path()).status == 0);

  const auto late = [&](const std::string& name, double deadline) {
    return run(name, {"--set", "level2.deadline=" + std::to_string(deadline) + "ns",
                      "--trace-event", "late"})
        .out;
  };
  const double longest =
      test::summary_number(folder.path() / "none", "triggers.level2.latency_ns.max");
  int first = 0;
  while (TracedChain::cell(folder.path() / "none", first, "latency_ns") < longest) ++first;
  CHECK_THAT(late("just", longest), Contains("No event missed a deadline"));
  CHECK_THAT(late("some", longest - 1), Contains("signals, event " + std::to_string(first) + ","));
  CHECK_THAT(late("all", 1000), Contains("signals, event 0,"));
  CHECK_THAT(run("typo", {"--trace-event", "lat"}).err, Contains("slowest, late or error"));
}

TEST_CASE("a rerun traces what leads to an error halt or a deadlock") {
  const auto [fault, error_pin] = GENERATE(
      table<std::string, int>({{"count := count + (MOSTPOS INT)", 1}, {"never ! 'x'", 0}}));
  const test::ScratchFolder folder;
  folder.write("fails.occ", R"(PROC fails (CHAN OF BYTE keyboard, screen, error)
  CHAN OF BYTE never :
  INT count :
  SEQ
    count := 0
    WHILE count < 5000
      count := count + 1
    )" + fault + "\n:\n");
  const auto run = test::run_trigsim({"boot", "fails.occ", "--trace-event", "error", "--out", "a"},
                                     folder.path());
  INFO(run.err);
  REQUIRE(run.status == 3);
  const auto waves = test::parse_vcd(test::read_text(folder.path() / "a/trace.vcd"));
  const auto& steps = waves.at("node0.iptr").changes;
  CHECK(in_nanoseconds(steps.begin()->first + 100us) ==
        test::summary_number(folder.path() / "a", "simulated_ns"));
  CHECK(steps.size() > 500);
  CHECK(waves.at("node0.error").bits_at(steps.begin()->first) == 0);
  CHECK(static_cast<int>(waves.at("node0.error").bits_at(never)) == error_pin);
  CHECK_THAT(test::read_text(folder.path() / "a/trace.gtkw"), Contains("[markername] Aerror"));
}

TEST_CASE("a trace that is still to begin does not put off a deadlock") {
  const test::ScratchFolder folder;
  folder.write("stuck.occ",
               "PROC stuck (CHAN OF BYTE keyboard, screen, error)\n  CHAN OF BYTE never :\n  never "
               "! 'x'\n:\n");
  const auto plain = test::run_trigsim({"boot", "stuck.occ", "--out", "a"}, folder.path());
  const auto traced =
      test::run_trigsim({"boot", "stuck.occ", "--out", "b", "--trace-from", "1s"}, folder.path());
  CHECK(plain.status == 3);
  CHECK(traced.status == 3);
  CHECK(test::read_text(folder.path() / "a/summary.json") ==
        test::read_text(folder.path() / "b/summary.json"));
}

}  // namespace
}  // namespace trigsim
