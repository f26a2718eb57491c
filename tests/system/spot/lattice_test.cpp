#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <functional>

#include "tests/system/spot/spot_run.hpp"

namespace trigsim::test {
namespace {

using Catch::Contains;
using Rule = std::function<int(const Grid&, int x, int y, int time)>;

Grid evolved(Grid grid, const Rule& rule, int steps) {
  for (int time = 0; time < steps; ++time) {
    const Grid old = grid;
    for (int y = 0; y < std::ssize(old); ++y) {
      for (int x = 0; x < std::ssize(old[y]); ++x) grid[y][x] = rule(old, x, y, time);
    }
  }
  return grid;
}

void check_run(const std::string& scenario, const std::string& settings, const Rule& rule) {
  CAPTURE(scenario, settings);
  const SpotRun run(scenario, "automaton.steps=9 automaton.frames=2 " + settings);
  const Grid expected = evolved(run.grid("start.csv"), rule, 9);
  REQUIRE((expected != run.grid("start.csv")));
  CHECK((run.grid("final.csv") == expected));
}

// Rings and tori, with tiles of unequal sizes, of one row, and of whole and broken words.
void check_against_host(const std::string& scenario, const Rule& rule,
                        const std::string& start = {}) {
  for (const char* machine :
       {"automaton.width=70 automaton.height=22 spot.workers=1",
        "automaton.width=32 automaton.height=22 spot.workers=2",
        "automaton.width=64 automaton.height=22 spot.workers=18",
        "automaton.width=98 automaton.height=10 spot.workers=3 spot.columns=3",
        "automaton.width=134 automaton.height=14 spot.workers=24 spot.columns=4",
        "automaton.width=12 automaton.height=8 spot.workers=18 network.cpu=t414"}) {
    check_run(scenario, start + " " + machine, rule);
  }
}

Rule life(const std::string& birth, const std::string& survival) {
  return [=](const Grid& grid, int x, int y, int) {
    int neighbours = -at(grid, x, y);
    for (int near = 0; near < 9; ++near) neighbours += at(grid, x + near % 3 - 1, y + near / 3 - 1);
    const std::string& counts = at(grid, x, y) == 1 ? survival : birth;
    return static_cast<int>(std::ranges::count(counts, '0' + neighbours));
  };
}

// A site is its spin, plus twice its demon's quanta.
Rule ising(int most_quanta) {
  return [=](const Grid& grid, int x, int y, int time) {
    const auto spin = [&](int dx, int dy) { return at(grid, x + dx, y + dy) % 2 * 2 - 1; };
    const int cost = 2 * spin(0, 0) * (spin(1, 0) + spin(-1, 0) + spin(0, 1) + spin(0, -1));
    const int site = at(grid, x, y);
    const int quanta = site / 2 - cost / 4;
    if ((x + y + time) % 2 == 1 || quanta < 0 || quanta > most_quanta) return site;
    return 2 * quanta + 1 - site % 2;
  };
}

int turned(int particles, int steps, int directions) {
  return (particles << steps | particles >> (directions - steps)) % (1 << directions);
}

int hpp(const Grid& grid, int x, int y, int /*time*/) {
  const int arrived = (at(grid, x - 1, y) & 1) | (at(grid, x, y + 1) & 2) |
                      (at(grid, x + 1, y) & 4) | (at(grid, x, y - 1) & 8);
  if (at(grid, x, y) >= 16) return 16 + turned(arrived, 2, 4);
  return arrived == 0b0101 || arrived == 0b1010 ? turned(arrived, 1, 4) : arrived;
}

int fhp(const Grid& grid, int x, int y, int time) {
  int arrived = 0;
  for (int direction = 0; direction < 6; ++direction) {
    const double angle = direction * std::acos(0.5);
    const int from_y = y + static_cast<int>(std::lround(std::sin(angle)));
    const double from_x = x + y % 2 / 2.0 - std::cos(angle) - (from_y & 1) / 2.0;
    arrived |= at(grid, static_cast<int>(std::lround(from_x)), from_y) & 1 << direction;
  }
  if (at(grid, x, y) >= 64) return 64 + turned(arrived, 3, 6);
  const bool is_pair = arrived == 0b001001 || arrived == 0b010010 || arrived == 0b100100;
  if (is_pair) return turned(arrived, (y + time) % 2 == 1 ? 1 : 5, 6);
  return arrived == 0b010101 || arrived == 0b101010 ? turned(arrived, 1, 6) : arrived;
}

bool is_constant(const std::vector<double>& values) {
  return values.size() > 2 && std::ranges::count(values, values[0]) == std::ssize(values);
}

TEST_CASE("Life equals the host's") { check_against_host("spot-life", life("3", "23")); }
TEST_CASE("Q2R equals the host's") {
  check_against_host("spot-q2r", ising(0), "ising.flipped=0.3");
}
TEST_CASE("Creutz dynamics equals the host's") { check_against_host("spot-creutz", ising(3)); }
TEST_CASE("the HPP gas equals the host's") { check_against_host("spot-hpp", hpp); }
TEST_CASE("the FHP gas equals the host's") { check_against_host("spot-fhp", fhp); }

TEST_CASE("other rules equal the host's") {
  const std::string lattice =
      "automaton.width=45 automaton.height=31 spot.workers=5 automaton.rule=";
  check_run("spot-life", lattice + "B36/S23", life("36", "23"));
  check_run("spot-life", lattice + "B01478/S02568", life("01478", "02568"));
  check_run("spot-life", lattice + "majority", [](const Grid& grid, int x, int y, int) {
    int votes = 0;
    for (int near = 0; near < 9; ++near) votes += at(grid, x + near % 3 - 1, y + near / 3 - 1);
    return votes / 5;
  });
}

TEST_CASE("a glider goes round the torus and comes home") {
  const ScratchFolder folder;
  const auto glider = folder.write("glider.rle", "x = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!\n");
  const std::string start = "automaton.steps=36 automaton.pattern=" + glider.string();
  const SpotRun run("spot-life", start + " automaton.width=9 automaton.height=9");
  CHECK(run.result("population") == 5);
  CHECK(run.grid("final.csv") == run.grid("start.csv"));
  CHECK_THAT(SpotRun("spot-life", start, 2).errors(),
             Contains("glider.rle:1: the pattern asks for"));
  CHECK_THAT(SpotRun("spot-life", start + " automaton.width=2", 2).errors(),
             Contains("the pattern is 3 x 3"));
}

TEST_CASE("the period 52 gun adds a glider every 52 steps") {
  const auto gun = outside_folder("TRIGSIM_DATA") / "life/period-52-glider-gun.rle";
  const SpotRun run("spot-life",
                    "automaton.steps=156 automaton.frames=3 automaton.pattern=" + gun.string());
  const auto population = run.column("population");
  REQUIRE(population.size() == 4);
  for (int frame = 1; frame < 4; ++frame) CHECK(population[frame] == population[0] + 5 * frame);
}

TEST_CASE("Ising dynamics conserves energy, and runs backwards to its start") {
  const std::string scenario = GENERATE("spot-q2r", "spot-creutz");
  const std::string steps = GENERATE("100", "101");
  const SpotRun run(
      scenario,
      "automaton.width=64 automaton.height=48 spot.workers=5 ising.reverse=true automaton.steps=" +
          steps);
  CHECK(is_constant(run.column("energy")));
  CHECK_FALSE(is_constant(run.column("magnetisation")));
  CHECK((run.grid("final.csv") == run.grid("start.csv")));
}

TEST_CASE("a lattice that is stopped early has no final state") {
  const SpotRun run("spot-life", "spot.workers=2 --until=50ms", 4);
  CHECK(exists(run.file("start.csv")));
  CHECK_FALSE(exists(run.file("final.csv")));
  CHECK_THAT(read_text(run.file("report.html")), Catch::Contains("those of step 0 of 200"));
}

TEST_CASE("the demons' temperature and the magnetisation follow Onsager and Yang") {
  const SpotRun run("spot-creutz",
                    "automaton.width=96 automaton.height=96 automaton.steps=20000 spot.workers=1 "
                    "ising.flipped=0.17");
  const double temperature = run.result("temperature");
  REQUIRE(temperature < 2.2);
  CHECK(run.result("magnetisation") / (96 * 96) ==
        Approx(std::pow(1 - std::pow(std::sinh(2 / temperature), -4), 0.125)).margin(0.05));
}

TEST_CASE("the gases conserve particles, and momentum unless they meet something solid") {
  const std::string scenario = GENERATE("spot-hpp", "spot-fhp");
  const std::string lattice =
      "automaton.width=96 automaton.height=48 automaton.steps=100 spot.workers=5";
  const SpotRun free(scenario, lattice + " gas.walls=false gas.obstacle=0");
  for (const char* name : {"particles", "momentum_x", "momentum_y"})
    CHECK(is_constant(free.column(name)));
  const TextTable flow = read_csv(free.file("flow.csv"));
  double velocity = 0;
  for (std::size_t row = 1; row < flow.size(); ++row) velocity += std::stod(flow[row][3]);
  CHECK(velocity / (6 * 3) == Approx(0.3).margin(0.03));

  const SpotRun channel(scenario, lattice);
  CHECK(is_constant(channel.column("particles")));
  CHECK(channel.result("momentum_x") < 0.9 * channel.column("momentum_x")[0]);
}

}  // namespace
}  // namespace trigsim::test
