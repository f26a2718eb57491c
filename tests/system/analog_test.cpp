#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <cmath>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/ngspice.hpp"
#include "tests/support/vcd.hpp"
#include "tests/system/program.hpp"

using namespace trigsim::test;
using Catch::Contains;

namespace {

// One run of a scenario, in a folder where its input files can be written first.
class Bench : public ScratchFolder {
 public:
  ProgramRun run(const std::string& scenario, const std::vector<std::string>& settings = {},
                 std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"run", scenario, "--out", "out", "--overwrite"});
    for (const std::string& setting : settings)
      arguments.insert(arguments.end(), {"--set", setting});
    return run_trigsim(arguments, path());
  }

  double number(const std::string& key) const { return summary_number(path() / "out", key); }
  std::string text(const std::string& file) const { return read_text(path() / "out" / file); }

  std::vector<std::string> column(const std::string& file, int index) const {
    std::istringstream lines(text(file));
    std::vector<std::string> cells;
    for (std::string line; std::getline(lines, line);) {
      std::istringstream row(line);
      cells.emplace_back();
      for (int at = 0; at <= index; ++at) std::getline(row, cells.back(), ',');
    }
    cells.erase(cells.begin());
    return cells;
  }
};

// Whether each trial was right, its figure, and every neuron's state in the first.
void check_halved_tolerance(const std::string& scenario) {
  Bench bench;
  const auto answers = [&] {
    return std::array{bench.column("events.csv", 3), bench.column("events.csv", 4),
                      bench.column("neurons.csv", 3)};
  };
  REQUIRE(bench.run(scenario).status == 0);
  CHECK(bench.number("chip.yield") == 1);
  CHECK(bench.number("chip.unsettled") == 0);
  const auto first = answers();
  REQUIRE(bench.run(scenario, {"analog.tolerance=5e-7"}).status == 0);
  CHECK(answers() == first);
}

}  // namespace

TEST_CASE("halving the tolerance changes no answer of the analog, mass and filter scenarios") {
  check_halved_tolerance(GENERATE("analog", "invariant-mass", "template-filter"));
}

TEST_CASE("halving the tolerance changes no tour") { check_halved_tolerance("tsp"); }
TEST_CASE("halving the tolerance changes no track") { check_halved_tolerance("track-finder"); }

TEST_CASE("halving the tolerance changes no cluster or memory") {
  check_halved_tolerance(GENERATE("clustering", "associative-memory"));
}

TEST_CASE("noise tips a flip-flop off its saddle, and without noise nothing moves") {
  Bench bench;
  bench.write("w.csv", "0,-10\n-10,0\n");
  std::vector<std::string> settings{"analog.weights=w.csv", "analog.response=tanh"};
  CHECK_THAT(bench.run("analog", settings).out, Contains("Nothing moved in 1 of 1 trials"));
  settings.emplace_back("analog.temperature=300");
  CHECK_THAT(bench.run("analog", settings).out, !Contains("Nothing moved"));
  CHECK(bench.number("chip.settling_ns.max") > 1000);
  const auto outputs = bench.column("neurons.csv", 2);
  CHECK(std::stod(outputs.at(0)) * std::stod(outputs.at(1)) < -0.99);
}

TEST_CASE("noise does not keep a chip of high gain from settling") {
  Bench bench;
  bench.run("tsp", {"tsp.starts=3", "analog.temperature=300"});
  CHECK(bench.number("chip.trials") == 3);
  CHECK(bench.number("chip.unsettled") == 0);
}

TEST_CASE("the contagion automaton's ports are in the waveform") {
  Bench bench;
  REQUIRE(bench
              .run("clustering", {"clustering.events=1"},
                   {"--trace", "t.vcd", "--trace-signals", "contagion.*"})
              .status == 0);
  const auto waves = parse_vcd(read_text(bench.path() / "t.vcd"));
  // Loading takes 50 clocks of 10 ns, and `settled` rises on the last clock of spreading.
  const trigsim::Time loaded = std::chrono::nanoseconds(500);
  const trigsim::Time done =
      loaded +
      std::chrono::nanoseconds(10 * std::lround(bench.number("results.contagion.most_iterations")));
  CHECK(waves.at("contagion.spread").bits_at(loaded - trigsim::Time{1}) == 0);
  CHECK(waves.at("contagion.spread").bits_at(loaded) == 1);
  CHECK(waves.at("contagion.settled").bits_at(done) == 1);
  CHECK(waves.at("contagion.energies").changes.size() > 1);
  CHECK(waves.at("contagion.germs").changes.size() > 1);
}

TEST_CASE("a user's weights, biases and start reach the right lines") {
  Bench bench;
  bench.write("w.csv", "0,0\n-0.5,0\n");
  bench.write("b.csv", "0.8\n1\n");
  bench.write("s.csv", "0.8,0\n");
  REQUIRE(bench
              .run("analog", {"analog.weights=w.csv", "analog.bias=b.csv", "analog.start=s.csv",
                              "analog.response=linear", "analog.sample=1us"})
              .status == 0);
  CHECK(std::stod(bench.column("neurons.csv", 2).at(1)) == Approx(0.6).margin(1e-3));
  CHECK(std::stod(bench.column("voltages.csv", 3).at(1)) ==
        Approx(0.6 * (1 - std::exp(-1.0)) / 1.5).epsilon(1e-4));
  CHECK(bench.number("chip.settling_ns.max") == Approx(1000 * std::log(600)).epsilon(1e-3));
  CHECK(bench.number("chip.power_watts") > 0);
}

TEST_CASE("a chip that does not settle says so") {
  Bench bench;
  bench.write("w.csv", "0 0 -16\n-16 0 0\n0 -16 0\n");
  bench.write("b.csv", "8 8 7\n");
  const ProgramRun run =
      bench.run("analog", {"analog.weights=w.csv", "analog.bias=b.csv", "analog.limit=50us"});
  CHECK(run.status == 1);
  CHECK_THAT(run.out, Contains("failed to settle in 1 of 1 trials"));
  CHECK_THAT(bench.text("summary.json"), !Contains("settling_ns"));
}

TEST_CASE("bad input to the analog chip is refused with its place, and leaves no results") {
  const auto [setting, content, message] = GENERATE(table<std::string, std::string, std::string>({
      {"analog.weights=f.csv", "0,1\n1,NaN\n", "f.csv:2: \"NaN\" in column 2"},
      {"analog.weights=f.csv", "0,1\n1\n", "f.csv:2: this row has 1 values"},
      {"analog.weights=f.csv", "0,1\n", "f.csv: has 1 rows of 2 values"},
      {"analog.capacitances=f.csv", "1e-12\n0\n", "f.csv:2: a capacitance must be positive"},
      {"analog.capacitance=0pF", "", "analog.capacitance"},
      {"analog.capacitance=-1pF", "", "analog.capacitance"},
      {"analog.watch=257", "", "analog.watch: the chip has 256 neurons"},
  }));
  Bench bench;
  bench.write("f.csv", content);
  const ProgramRun run = bench.run("analog", {setting});
  CHECK(run.status == 2);
  CHECK_THAT(run.err, Contains(message));
  CHECK_FALSE(exists(bench.path() / "out"));
}

TEST_CASE("the yield of a batch is that of its chips, one by one") {
  Bench bench;
  const std::vector<std::string> flawed{"analog.neurons=16", "analog.scatter=0.1"};
  const auto with = [&](const std::string& setting) {
    return std::vector{flawed[0], flawed[1], setting};
  };
  bench.run("analog", with("analog.chips=12"));
  const std::vector<std::string> energies = bench.column("events.csv", 7);
  const std::vector<std::string> right = bench.column("events.csv", 3);
  CHECK(bench.number("chip.yield") == Approx(std::ranges::count(right, "1") / 12.0));
  CHECK(bench.number("chip.yield") > 0);
  CHECK(bench.number("chip.yield") < 1);
  bench.run("analog", with("analog.chip=7"));
  CHECK(bench.column("events.csv", 7).at(0) == energies.at(7));
}

TEST_CASE("tracing the analog chip changes no result, and --until stops it") {
  Bench bench;
  REQUIRE(bench.run("tsp", {"tsp.starts=3"}).status == 0);
  const std::string events = bench.text("events.csv");
  REQUIRE(bench.run("tsp", {"tsp.starts=3"}, {"--trace", "t.vcd"}).status == 0);
  CHECK(bench.text("events.csv") == events);
  CHECK_THAT(read_text(bench.path() / "t.vcd"), Contains(" energy ") && Contains(" u8 "));
  CHECK(bench.run("tsp", {}, {"--until", "2us"}).status == 4);
  CHECK(bench.number("simulated_ns") == 2000);
}

TEST_CASE("each problem takes the user's own file") {
  Bench bench;
  bench.write("square.tsp",
              "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
              "1 0 0\n2 30 40\n3 30 0\n4 0 40\n");
  REQUIRE(bench.run("tsp", {"tsp.cities=square.tsp", "tsp.starts=10"}).status == 0);
  CHECK(bench.number("results.best_length") == 140);
  CHECK(bench.number("results.best_tour.1") == 3);

  bench.write("photons.csv", "px,py,pz,E\n1,0,0,1\n0,0,3,3\n0,0,9,9\n0,0,-4,4\n");
  REQUIRE(bench.run("invariant-mass", {"mass.file=photons.csv", "mass.chosen=2"}).status == 0);
  CHECK(bench.number("results.best_mass") == Approx(12));

  bench.write("points.txt", "1 0 0\n2 0 0\n3 0 0\n4 0 0\n0 7 1\n0 8 1\n0 9 1\n");
  REQUIRE(bench.run("track-finder", {"tracks.points=points.txt"}).status == 0);
  CHECK(bench.number("results.segments") == 5);

  bench.write("cells.csv", "9,0.1,9\n2,0,0\n0,4,4\n");
  REQUIRE(
      bench.run("clustering", {"clustering.cells=cells.csv", "clustering.threshold=1"}).status ==
      0);
  CHECK(bench.number("results.clusters") == 3);

  bench.write("rows.csv", "1,1,1,1,0,0,0,0,0,0\n1,0,1,0,1,0,1,0,1,0\n");
  REQUIRE(bench.run("associative-memory", {"memory.file=rows.csv"}).status == 0);
  CHECK(bench.number("results.mean_overlap") == 1);
  bench.write("images.csv", "0,0,1,0,1,0,1,0,0,0\n0,1,1,1,0,0,0,0,1,0\n");
  REQUIRE(bench.run("template-filter", {"filter.templates=rows.csv", "filter.images=images.csv"})
              .status == 0);
  CHECK(bench.column("events.csv", 4) == std::vector<std::string>{"2", "1"});
}

TEST_CASE("trigsim spice writes the circuit that trigsim run solves") {
  Bench bench;
  const std::vector<std::string> spice{
      "spice", "analog",  "--set", "analog.neurons=8", "--set", "analog.scatter=0.2",
      "-o",    "chip.cir"};
  REQUIRE(run_trigsim(spice, bench.path()).status == 0);
  const Waveforms waveforms = run_ngspice(bench.path() / "chip.cir");
  bench.run("analog", {"analog.neurons=8", "analog.scatter=0.2"});
  for (int neuron = 0; const std::string& volts : bench.column("neurons.csv", 1)) {
    CHECK(waveforms.at("v(u" + std::to_string(++neuron) + ")").back() ==
          Approx(std::stod(volts)).margin(1e-5));
  }
  CHECK_THAT(run_trigsim(spice, bench.path()).err, Contains("exists already"));
  CHECK(run_trigsim({"spice", "analog-link", "-o", "other.cir"}, bench.path()).status == 2);
}

TEST_CASE("a transputer loads, starts and reads the analog chip, and pays for each byte") {
  Bench bench;
  REQUIRE(bench.run("analog-link").status == 0);
  CHECK(bench.number("chip.run.count") == 4);
  // No byte crosses a 20 Mbit/s link in less than its own 11 bits and an acknowledge's 2.
  CHECK(bench.number("chip.weights.mean_ns") > 64 * 64 * 650);
  CHECK(bench.number("chip.read.mean_ns") > 64 * 550);
  const double settling = bench.number("chip.run.mean_ns");
  const std::string summary = bench.text("summary.json");

  REQUIRE(bench.run("analog-link", {}, {"--engine", "reference"}).status == 0);
  CHECK(bench.text("summary.json") == summary);
  REQUIRE(bench.run("analog-link", {"analog.tau=2us"}).status == 0);
  CHECK(bench.number("chip.run.mean_ns") == Approx(2 * settling).epsilon(0.1));
  CHECK(bench.run("analog-link", {"analog.stuck_open=1"}).status == 1);
}
