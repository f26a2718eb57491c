#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "models/analog/byte_port.hpp"
#include "models/analog/kernels.hpp"
#include "models/base/input_error.hpp"
#include "models/networks/random_network.hpp"

using namespace trigsim;

namespace {

Network lone_neurons(int count, double bias, Response response = Response::linear) {
  return {{count, {}}, response, 1, std::vector(count, bias), std::vector<double>(count)};
}

Network random_chip(int neurons, Response response = Response::sigmoid) {
  return random_network(neurons, response, {1, "test"});
}

struct Run {
  explicit Run(const Network& network, const ChipSetup& chip = {})
      : circuit(chip.make(network)),
        transient(circuit, stimulus_of(network, circuit), chip.solver, chip.noise(0)) {}

  CircuitState at(Time time) {
    while (transient.time() < time) transient.step();
    return transient.state_at(time);
  }

  Circuit circuit;
  Transient transient;
};

double deviation(const std::vector<double>& values) {
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                   static_cast<double>(values.size()));
}

double largest_energy_rise(const Network& network) {
  Run run(network, {.solver = {.limit = 30us}});
  double last = run.transient.equations().energy(run.transient.state());
  double rise = -HUGE_VAL;
  while (!run.transient.over()) {
    run.transient.step();
    const double energy = run.transient.equations().energy(run.transient.state());
    rise = std::max(rise, energy - std::exchange(last, energy));
  }
  return rise;
}

// Three inverters in a ring.
Network oscillator() {
  return {{3, {{1, 0, -16}, {2, 1, -16}, {0, 2, -16}}}, Response::sigmoid, 1, {8, 8, 8}, {1, 0, 0}};
}

}  // namespace

TEST_CASE("a grid's sums equal a plain loop's to the bit, at any density and period") {
  const int size = 90;
  const int period = GENERATE(90, 15);
  const double density = GENERATE(0.02, 0.3, 1.0);
  RandomStream random(1, "grid");
  std::vector<Crossing> crossings;
  std::vector dense(size, std::vector<double>(size));
  for (int target = 0; target < size; ++target) {
    for (int source = 0; source < period; ++source) {
      if (!random.chance(density)) continue;
      crossings.push_back({target, source, random.uniform(-1, 1)});
      for (int shift = 0; shift < size; shift += period) {
        dense[(target + shift) % size][source + shift] = crossings.back().value;
      }
    }
  }
  const Grid grid(size, crossings, period);
  CHECK(grid.connections() == std::ssize(crossings) * size / period);

  std::vector<double> outputs(size);
  for (double& output : outputs) output = random.chance(0.5) ? random.uniform() : 0;
  std::vector<double> sums(size);
  kernels::accumulate(grid, outputs, sums);
  for (int line = 0; line < size; ++line) {
    REQUIRE(sums[line] ==
            std::inner_product(outputs.begin(), outputs.end(), dense[line].begin(), 0.0));
  }
}

TEST_CASE("a sparse grid stores its connections and no more") {
  const int size = 100'000;
  std::vector<Crossing> crossings{{5, 5, 1}, {5, 5, 2}};
  for (int source = 0; source < size; ++source)
    crossings.push_back({(source + 7) % size, source, 1});
  const Grid grid(size, crossings);
  CHECK(grid.values().size() == size + 1);
  CHECK(std::ranges::count(grid.values(), 3) == 1);
  CHECK_THROWS_AS(Grid(4, {{4, 0, 1}}), std::invalid_argument);
}

TEST_CASE("the ideal circuit obeys the paper's equation") {
  const Network network = random_chip(12);
  Run run(network, {.design = {.tau = 2us, .capacitance = 3e-12, .swing = 5}});
  CircuitState rates(12);
  run.transient.equations().rates(run.transient.state(), rates);
  std::vector<double> wanted = network.bias;
  for (const auto& [target, source, weight] : network.weights.crossings()) {
    wanted[target] += weight / (1 + std::exp(-network.start[source]));
  }
  for (int at = 0; at < 12; ++at) {
    CHECK(rates[at] * 2e-6 / run.circuit.unit_volts == Approx(wanted[at] - network.start[at]));
    CHECK(run.circuit.leak[at] > 0);
  }
}

TEST_CASE("a lone line charges, settles and dissipates as an RC circuit") {
  Run run(lone_neurons(1, 0.5), {.design = {.tau = 1us, .capacitance = 10e-12, .swing = 2}});
  CHECK(run.at(700ns)[0] == Approx(1 - std::exp(-0.7)).epsilon(1e-5));
  run.transient.finish();
  CHECK(in_seconds(*run.transient.settling_time()) ==
        Approx(1e-6 * std::log(0.5 / 1e-3)).epsilon(1e-3));
  // 1 V across 100 kilohms.
  CHECK(run.transient.equations().power(run.transient.state()) == Approx(1e-5).epsilon(5e-3));
}

TEST_CASE("a line's own capacitance sets its time constant") {
  Run run(lone_neurons(2, 1), {.design = {.line_capacitances = {10e-12, 40e-12}}});
  CHECK(run.at(1us)[0] == Approx(1 - std::exp(-1.0)).epsilon(1e-5));
  CHECK(run.at(1us)[1] == Approx(1 - std::exp(-0.25)).epsilon(1e-5));
  CHECK_THROWS(build_circuit(lone_neurons(2, 1), {.line_capacitances = {10e-12, 0}}));
  CHECK_THROWS(build_circuit(lone_neurons(2, 1), {.capacitance = -1e-12}));
}

TEST_CASE("the energy never rises on a symmetric network, and can on another") {
  for (const Response response : {Response::sigmoid, Response::linear, Response::tanh}) {
    for (const int neurons : {16, 64, 256}) {
      CHECK(largest_energy_rise(random_chip(neurons, response)) < 1e-9);
    }
  }
  CHECK(largest_energy_rise(random_chip(64, Response::step)) <= 0);
  Network lopsided = oscillator();
  lopsided.start = {5, -3, 0};
  CHECK(largest_energy_rise(lopsided) > 0.01);
}

TEST_CASE("an oscillator is reported as not settled") {
  Run run(oscillator(), {.solver = {.limit = 20us}});
  run.transient.finish();
  CHECK_FALSE(run.transient.settling_time());
  CHECK(run.transient.time() == 20us);
}

TEST_CASE("a stiff circuit is seen to settle at any tolerance") {
  const Network network{{2, {{0, 0, -2000}}}, Response::tanh, 1, {100, 1}, {0, 0}};
  Run run(network, {.solver = {.tolerance = GENERATE(1e-2, 1e-6)}});
  run.transient.finish();
  REQUIRE(run.transient.settling_time());
  CHECK(in_seconds(*run.transient.settling_time()) == Approx(1e-6 * std::log(1000)).epsilon(0.01));
}

TEST_CASE("a latch that starts next to its balance point has not settled there") {
  Run run({{2, {{0, 1, -2}, {1, 0, -2}}}, Response::tanh, 1, {0, 0}, {1e-5, -1e-5}});
  run.transient.finish();
  CHECK(run.transient.levels()[0] > 0.9);
}

TEST_CASE("a fixed step that would overshoot, or never arrive, is refused") {
  CHECK_THROWS_WITH(Run(oscillator(), {.solver = {.step = 2us}}), Catch::StartsWith("analog.step"));
  CHECK_THROWS_WITH(Run(oscillator(), {.flaws = {.bandwidth = 1e7}, .solver = {.step = 100ns}}),
                    Catch::Contains("15.92 ns"));
  CHECK_THROWS_WITH(Run(oscillator(), {.solver = {.step = Time{1}}}),
                    Catch::StartsWith("analog.limit"));
}

TEST_CASE("weights round to their bits, and untrimmed lines differ in load") {
  const Network network{{2, {{0, 0, 3}, {0, 1, -1.4}, {1, 0, 0.4}}}};
  const Circuit circuit = fabricate(network, {}, {.weight_bits = 2, .untrimmed = true}, {});
  const auto crossings = circuit.conductances.crossings();
  REQUIRE(crossings.size() == 2);
  CHECK(crossings[0].value == Approx(-3 * crossings[1].value));
  CHECK(circuit.load[0] == Approx(5 * circuit.load[1]));
}

TEST_CASE("scatter, faults and amplifier errors have the sizes asked for") {
  const Network network = random_chip(256);
  const Circuit ideal = build_circuit(network);
  const Imperfections flaws{
      .scatter = 0.05, .gain_error = -0.2, .gain_spread = 0.1, .offset_spread = 2e-3};
  const Circuit chip = fabricate(network, {}, flaws, {1, 0});
  std::vector<double> errors;
  for (const Crossing& resistor : chip.conductances.crossings()) {
    errors.push_back(std::log(std::abs(resistor.value / ideal.conductances.values()[1])));
  }
  CHECK(deviation(errors) == Approx(0.05).epsilon(0.02));
  CHECK(deviation(chip.offset) == Approx(2e-3).epsilon(0.15));
  errors.clear();
  for (const double gain : chip.gain) errors.push_back(std::log(gain / (0.8 * ideal.gain[0])));
  CHECK(deviation(errors) == Approx(0.1).epsilon(0.15));

  CHECK(fabricate(network, {}, {.offset_spread = 2e-3}, {1, 0}).offset == chip.offset);
  CHECK(fabricate(network, {}, flaws, {1, 1}).offset != chip.offset);
  CHECK(fabricate(network, {}, {.stuck_open = 0.1}, {}).conductances.connections() ==
        Approx(0.9 * 256 * 255).epsilon(0.005));
  const Circuit stuck = fabricate({{2, {{0, 1, -1}, {1, 0, 4}}}}, {}, {.stuck_on = 1}, {});
  CHECK(stuck.conductances.crossings()[1].value == -stuck.conductances.crossings()[0].value);
}

TEST_CASE("an amplifier follows with one pole, no faster than its slew rate") {
  Network network = lone_neurons(1, 1, Response::step);
  Run lagging(network, {.flaws = {.bandwidth = 1e6}, .solver = {.step = 1ns}});
  CHECK(lagging.at(200ns)[1] == Approx(1 - std::exp(-0.4 * std::numbers::pi)).epsilon(0.005));
  Run slewing(network, {.flaws = {.slew = 1e6}, .solver = {.step = 1ns}});
  CHECK(slewing.at(500ns)[1] == Approx(0.5).epsilon(0.005));
}

TEST_CASE("thermal noise leaves kT/C on each line, and does not hide settling") {
  Run run(lone_neurons(4000, 0), {.flaws = {.temperature = 300}});
  CHECK(deviation(run.at(5us)) == Approx(20.35e-6).epsilon(0.04));
  Run noisy(random_chip(16), {.flaws = {.temperature = 300}});
  noisy.transient.finish();
  CHECK(noisy.transient.settling_time());
}

TEST_CASE("a resistive line divides and dissipates as worked out by hand") {
  // Two 1 ohm resistors behind 1 ohm segments, with the capacitor and the far output grounded.
  const Ladder ladder{{2, {{0, 0, 1}, {0, 1, -1}}}, 1};
  const auto equivalent = equivalent_conductances(ladder).crossings();
  CHECK(equivalent[0].value == Approx(0.4));
  CHECK(equivalent[1].value == Approx(-0.2));
  CHECK(ladder_power(ladder, std::vector{0.0, 0.0}, std::vector{1.0, 0.0}) == Approx(0.6));
  CHECK(ladder_power(ladder, std::vector{0.0, 0.0}, std::vector{0.0, 1.0}) == Approx(0.4));
}

TEST_CASE("the byte port programs, runs and reads the chip") {
  BytePort port({.neurons = 2, .response = Response::linear, .unit = 0.01});
  const auto send = [&](const std::vector<int>& bytes) {
    for (const int byte : std::span(bytes).first(bytes.size() - 1)) REQUIRE_FALSE(port.take(byte));
    return port.take(bytes.back()).value();
  };
  send({1, 0, 0, -50, 0});
  send({2, 80, 100});
  const BytePort::Reply run = send({4});
  CHECK(run.bytes == std::vector<std::uint8_t>{1});
  CHECK(run.delay > 5us);
  CHECK(send({5}).bytes == std::vector<std::uint8_t>{102, 76});  // 0.8 and 1 - 0.5 * 0.8
  CHECK_THROWS_AS(port.take(6), InputError);
}
