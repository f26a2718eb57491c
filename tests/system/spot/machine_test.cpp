#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <map>

#include "tests/support/vcd.hpp"
#include "tests/system/spot/spot_run.hpp"

namespace trigsim::test {
namespace {

using Catch::Contains;
using Catch::Matches;
using Route = std::pair<std::string, std::string>;

std::string worker(int group, int member) {
  return fmt::format("{:c}{}", 'a' + group % 6, member % 3);
}

std::map<Route, int> bytes_by_route(const SpotRun& run) {
  std::map<Route, int> bytes;
  const TextTable table = read_csv(run.file("links.csv"));
  for (std::size_t row = 1; row < table.size(); ++row) {
    bytes[{table[row][0], table[row][2]}] = std::stoi(table[row][4]);
  }
  return bytes;
}

// The bytes of one update on each route, by section 3.b of the paper. `sent` gives the size of the
// news from so many workers. A report to a controller or the master has a count in front.
std::map<Route, int> paper_pattern(int (*sent)(int workers)) {
  std::map<Route, int> bytes;
  for (int group = 0; group < 6; ++group) {
    for (int member = 0; member < 3; ++member) {
      const int within = sent(1) + sent(member == 0 ? 3 : 6);
      for (const int other : {1, 2})
        bytes[{worker(group, member), worker(group, member + other)}] = within;
    }
    bytes[{worker(group, 0), worker(group + 3, 0)}] = sent(3);
    for (const int distance : {1, 2}) {
      bytes[{worker(group, 1), worker(group + distance, 2)}] = sent(3);
      bytes[{worker(group + distance, 2), worker(group, 1)}] = sent(3);
    }
    const std::string controller = group < 3 ? "controller2" : "controller1";
    bytes[{worker(group, 0), controller}] = 4 + sent(3);
    bytes[{controller, worker(group, 0)}] = 0;
    bytes[{controller, "master"}] = 4 + sent(9);
    bytes[{"master", controller}] = 0;
  }
  return bytes;
}

// The difference between two runs leaves out the signals that start and stop a recall.
std::map<Route, int> bytes_of_an_update(const std::string& settings) {
  const SpotRun brief("spot-hopfield", settings + " hopfield.recalls=1 hopfield.flipped=0");
  const SpotRun longer("spot-hopfield", settings + " hopfield.recalls=1");
  const int updates = static_cast<int>(longer.result("updates") - brief.result("updates"));
  REQUIRE(updates > 0);
  auto bytes = bytes_by_route(longer);
  for (const auto& [route, count] : bytes_by_route(brief))
    bytes[route] = (bytes[route] - count) / updates;
  return bytes;
}

TEST_CASE("the bytes on each link follow the paper's pattern") {
  // A worker's number, and a bit for each of its 64 neurons.
  CHECK(bytes_of_an_update("hopfield.neurons=1152") ==
        paper_pattern([](int workers) { return 12 * workers; }));
  // Only the largest field and its index go on.
  CHECK(bytes_of_an_update("hopfield.neurons=72 hopfield.patterns=2 hopfield.dynamics=max-field") ==
        paper_pattern([](int) { return 8; }));
}

TEST_CASE("on the wires, an update goes within, between and again within the groups") {
  const SpotRun run("spot-hopfield",
                    "hopfield.neurons=72 hopfield.patterns=1 hopfield.flipped=0 hopfield.recalls=1 "
                    "--trace=links.vcd --trace-signals=*.link?.*_acknowledge");
  const auto waves = parse_vcd(read_text(run.file("../links.vcd")));
  // When each of the last `count` bytes was acknowledged, on a wire that starts at worker a1.
  const auto last_bytes = [&](const std::string& signal, int count) {
    std::vector<Time> times;
    for (const auto& [time, level] : waves.at(signal).changes) {
      if (level == "1") times.push_back(time);
    }
    return std::vector(times.end() - count, times.end());
  };
  // From a1 to a2: one part of 8 bytes and then six. To b2 and c2: three parts.
  const auto within = last_bytes("a1.link1.b_to_a_acknowledge", 8 + 48);
  for (const int link : {2, 3}) {
    const auto between = last_bytes(fmt::format("a1.link{}.b_to_a_acknowledge", link), 24);
    CHECK(within[7] < between.front());
    CHECK(between.back() < within[8]);
  }
}

TEST_CASE("the parts of an update follow the speed of the links") {
  const std::string settings =
      "spot.wiring=torus spot.workers=4 survey.words=1000 survey.rounds=20";
  const SpotRun fast("spot", settings);
  const SpotRun slow("spot", settings + " network.link_speed=10Mbit/s");
  // The data book gives a T800 2,350 KB/s for both directions together.
  CHECK(fast.result("communicating_ns") == Approx(8000 / 2.35e-3).epsilon(0.12));
  CHECK(slow.result("communicating_ns") ==
        Approx(2 * fast.result("communicating_ns")).epsilon(0.12));
  CHECK(slow.result("computing_ns") < 0.05 * slow.result("update_ns"));
  CHECK(fast.result("waiting_ns") < 0.1 * fast.result("update_ns"));
  CHECK(fast.result("highest_link_load") > 0.8);
}

TEST_CASE("a worker with less to do spends the difference waiting") {
  // One of the two workers has two rows, and the other one.
  const SpotRun run("spot-life",
                    "automaton.width=4096 automaton.height=3 automaton.steps=40 spot.workers=2");
  const double idle = run.result("waiting_ns") + run.result("communicating_ns");
  CHECK(run.result("waiting_ns") > 0.1 * run.result("update_ns"));
  CHECK(idle == Approx(run.result("update_ns") / 4).epsilon(0.3));
}

TEST_CASE("both engines give the same times and loads") {
  const auto [scenario, settings] = GENERATE(table<std::string, std::string>(
      {{"spot-hopfield",
        "hopfield.neurons=20 hopfield.patterns=2 hopfield.recalls=1 hopfield.dynamics=max-field "
        "spot.workers=6"},
       {"spot-life",
        "automaton.width=40 automaton.height=8 automaton.steps=4 automaton.frames=1 spot.workers=4 "
        "spot.columns=2"}}));
  const SpotRun fast(scenario, settings);
  const SpotRun reference(scenario, settings + " --engine=reference");
  CHECK(read_text(fast.file("summary.json")) == read_text(reference.file("summary.json")));
  CHECK(read_text(fast.file("links.csv")) == read_text(reference.file("links.csv")));
}

TEST_CASE("the switchboard makes any wiring") {
  const SpotRun run(
      "spot", "network.wires=0.3-2.1,2.0-1.2,1.0-3.3,3.0-2.3,1.1-2.2 network.node.2.cpu=t414");
  CHECK(run.result("wrong_words") == 0);
  CHECK(bytes_by_route(run).at({"w2", "w1"}) >= 10 * 256 * 4);
  CHECK(SpotRun("spot", "spot.wiring=torus spot.workers=24 spot.columns=4").result("wrong_words") ==
        0);

  CHECK_THAT(SpotRun("spot", "network.wires=0.1-25.0", 2).errors(), Contains("boards 1 to 24"));
  CHECK_THAT(SpotRun("spot", "network.wires=0.1-1.0,0.2-1.0", 2).errors(),
             Contains("1.0 is wired twice"));
  CHECK_THAT(SpotRun("spot", "network.wires=0.1-1.0,1.1-1.2", 2).errors(), Contains("to itself"));
  CHECK_THAT(SpotRun("spot", "spot.workers=25", 2).errors(), Contains("24"));
  CHECK_THAT(SpotRun("spot", "spot.workers=7", 2).errors(), Contains("3, 6, 9"));
}

TEST_CASE("firmware with its own PLACED PAR may use the 24 boards, and no more") {
  const ScratchFolder folder;
  folder.write("chain.occ", R"(#INCLUDE "hostio.inc"
PROC chain (CHAN OF SP fs, ts)
  [chain.boards + 1]CHAN OF INT pipe :
  PLACED PAR
    PROCESSOR 0 T8
      PLACE pipe[0] AT 1 :
      pipe[0] ! 7
    PLACED PAR i = 1 FOR chain.boards
      PROCESSOR i T4
        PLACE pipe[i - 1] AT 4 :
        PLACE pipe[i] AT 1 :
        INT x :
        pipe[i - 1] ? x
:
)");
  const std::string scenario = folder.write(
      "chain.toml",
      "format = 1\nsystem = 'spot'\nnetwork.firmware = 'chain.occ'\nchain.boards = 24\n");
  const SpotRun run(scenario, "");
  CHECK(run.result("updates") == 0);
  CHECK(bytes_by_route(run).at({"w22", "w23"}) > 0);
  CHECK_THAT(SpotRun(scenario, "chain.boards=25", 2).errors(), Contains("up to 24 boards"));
}

TEST_CASE("a problem too large for the boards is refused, with both numbers of bytes") {
  const auto needs = [](const std::string& digits) {
    return Matches("[^]*needs " + digits + " bytes[^]*262144[^]*");
  };
  // The synapses alone are 167 x 3,000 bytes, and two copies of a tile 2 x 228 x 520.
  CHECK_THAT(SpotRun("spot-hopfield", "hopfield.neurons=3000", 2).errors(), needs("5[0-9]{5}"));
  CHECK_THAT(SpotRun("spot-hopfield", "spot.workers=1", 2).errors(), needs("13[0-9]{5}"));
  CHECK_THAT(SpotRun("spot-life", "automaton.width=8192 automaton.height=4096", 2).errors(),
             needs("4[0-9]{5}"));
}

TEST_CASE("a scan gives the speed-up") {
  const ScratchFolder folder;
  const auto scan = run_trigsim({"scan", "spot-life", "--set", "automaton.steps=4", "--vary",
                                 "spot.workers=1,8", "--out", "scan"},
                                folder.path());
  REQUIRE(scan.status == 0);
  const TextTable table = read_csv(folder.path() / "scan/scan.csv");
  const auto column = std::ranges::find(table[0], "results.speed_up") - table[0].begin();
  CHECK(std::stod(table[1].at(column)) == 1);
  CHECK(std::stod(table[2].at(column)) == Approx(7.7).margin(0.3));
}

}  // namespace
}  // namespace trigsim::test
