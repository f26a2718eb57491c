#include <catch2/catch.hpp>

#include "models/analog/imperfections.hpp"
#include "models/networks/random_network.hpp"
#include "tests/bench/analog/against_spice.hpp"

using namespace trigsim;
using test::every_flaw;

namespace {

constexpr Time duration = 5us;

Network network_of(int neurons, Response response) {
  Network network = random_network(neurons, response, {1, "test"});
  RandomStream random(1, "sizes");
  network.weights =
      network.weights.mapped([&](double weight) { return weight * random.uniform(0.5, 1); });
  return network;
}

// ngspice solves the first circuit, and we the second.
double volts_apart(const Network& network, const Imperfections& theirs, const Imperfections& ours) {
  const Circuit circuit = fabricate(network, {}, theirs, {});
  const Stimulus stimulus = stimulus_of(network, circuit);
  const test::Waveforms spice = test::spice_transient(circuit, stimulus, duration);
  REQUIRE(spice.at("time").back() == Approx(in_seconds(duration)));
  return test::largest_difference(spice, fabricate(network, {}, ours, {}), stimulus);
}

}  // namespace

TEST_CASE("ngspice agrees within 1 mV on 16 neurons, for each smooth response") {
  const Network network =
      network_of(16, GENERATE(Response::sigmoid, Response::linear, Response::tanh));
  CHECK(volts_apart(network, {}, {}) < 1e-3);
  CHECK(volts_apart(network, every_flaw, every_flaw) < 1e-3);
}

TEST_CASE("ngspice agrees within 1 mV on 64 ideal neurons") {
  CHECK(volts_apart(network_of(64, Response::sigmoid), {}, {}) < 1e-3);
}

TEST_CASE("ngspice agrees within 1 mV on 64 imperfect neurons") {
  // The 4,000 nodes of the resistive lines would take ngspice ten seconds; the benchmark has them.
  Imperfections flaws = every_flaw;
  flaws.segment_ohms = 0;
  CHECK(volts_apart(network_of(64, Response::sigmoid), flaws, flaws) < 1e-3);
}

TEST_CASE("ngspice agrees within 1 mV on a chain of step neurons") {
  const Network chain{{3, {{1, 0, 2}, {2, 1, -2}}}, Response::step, 1, {1, -1, 1}, {-1, -1, 1}};
  const Circuit circuit = build_circuit(chain, {.swing = 0.1});
  const Stimulus stimulus = stimulus_of(chain, circuit);
  CHECK(test::largest_difference(test::spice_transient(circuit, stimulus, duration), circuit,
                                 stimulus) < 1e-3);
}

TEST_CASE("the comparison with ngspice notices each flaw that we leave out") {
  const Imperfections flaw =
      GENERATE(Imperfections{.scatter = 0.05}, Imperfections{.offset_spread = 2e-3},
               Imperfections{.bandwidth = 1e6}, Imperfections{.slew = 0.2e6},
               Imperfections{.segment_ohms = 3000});
  CHECK(volts_apart(network_of(16, Response::sigmoid), flaw, {}) > 1e-3);
}
