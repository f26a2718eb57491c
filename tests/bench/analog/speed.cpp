#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_runge_kutta_dopri5.hpp>
#include <cmath>
#include <ctime>
#include <numeric>

#include "models/networks/neural_trigger.hpp"
#include "models/networks/random_network.hpp"
#include "tests/bench/analog/against_spice.hpp"
#include "tests/bench/analog/benchmarks.hpp"

namespace trigsim::test {
namespace {

constexpr Time duration = 10us;

// The least processor time of several tries.
template <class Work>
double seconds_for(int tries, Work work) {
  double least = HUGE_VAL;
  while (tries-- > 0) {
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

double seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec) / 1e6;
}

// From the weights to the inputs at the end, in the network's units.
std::vector<double> by_trigsim(const Network& network, const SolverSettings& solver) {
  const Circuit circuit = build_circuit(network);
  Transient run(circuit, stimulus_of(network, circuit), solver);
  while (run.time() < solver.limit) run.step();
  std::vector<double> inputs = run.state();
  for (double& input : inputs) input /= circuit.unit_volts;
  return inputs;
}

// What one would write in an afternoon: a dense matrix under odeint's dopri5.
std::vector<double> by_odeint(const Network& network, const std::vector<double>& dense,
                              double tolerance) {
  namespace odeint = boost::numeric::odeint;
  using State = std::vector<double>;
  const int size = network.size();
  State outputs(size);
  const auto rates = [&](const State& inputs, State& out, double /*time*/) {
    for (int at = 0; at < size; ++at) outputs[at] = 1 / (1 + std::exp(-inputs[at]));
    for (int at = 0; at < size; ++at) {
      out[at] = std::inner_product(outputs.begin(), outputs.end(), &dense[at * size],
                                   network.bias[at] - inputs[at]);
    }
  };
  State inputs = network.start;
  odeint::integrate_adaptive(
      odeint::make_controlled<odeint::runge_kutta_dopri5<State>>(tolerance, 0.0), rates, inputs,
      0.0, in_seconds(duration) * 1e6, 0.01);
  return inputs;
}

double distance(const std::vector<double>& one, const std::vector<double>& other) {
  double largest = 0;
  for (std::size_t at = 0; at < one.size(); ++at)
    largest = std::max(largest, std::abs(one[at] - other[at]));
  return largest;
}

bool compare_solvers(int neurons, bool with_ngspice) {
  const Network network = random_network(neurons, Response::sigmoid, {1, "random network"});
  std::vector<double> dense(neurons * neurons);
  for (const auto& [target, source, weight] : network.weights.crossings()) {
    dense[target * neurons + source] = weight;
  }
  const auto truth = by_odeint(network, dense, 1e-12);
  const double error = distance(by_trigsim(network, {.limit = duration}), truth);
  const double ours = seconds_for(20, [&] { by_trigsim(network, {.limit = duration}); });
  // odeint gets the loosest tolerance at which it is as accurate, give or take a tenth.
  double tolerance = 1e-3;
  while (distance(by_odeint(network, dense, tolerance), truth) > 1.1 * error) tolerance /= 1.5;
  const double plain = seconds_for(20, [&] { by_odeint(network, dense, tolerance); });
  fmt::print(
      "{:3} neurons for 10 us: {:.3f} ms with an error of {:.1e}; odeint {:.3f} ms, {:.1f}x\n",
      neurons, ours * 1e3, error, plain * 1e3, plain / ours);
  const bool has_targets = neurons == 256;
  const bool beats_odeint = !has_targets || plain >= 2 * ours;
  if (!with_ngspice) return beats_odeint;

  const Circuit circuit = build_circuit(network);
  const Stimulus stimulus = stimulus_of(network, circuit);
  const double before = seconds_of_children();
  const Waveforms waveforms = spice_transient(circuit, stimulus, duration);
  const double spice = seconds_of_children() - before;
  const double volts = largest_difference(waveforms, circuit, stimulus);
  fmt::print("    ngspice {:.2f} s, {:.0f}x, within {:.2f} uV\n", spice, spice / ours, volts * 1e6);
  return beats_odeint && volts < 1e-3 && (!has_targets || spice >= 10'000 * ours);
}

// Each neuron has 16 connections, to others within 500 places.
Network sparse_network(int neurons) {
  RandomStream random(1, "sparse network");
  Network network{.bias = std::vector<double>(neurons)};
  std::vector<Crossing> crossings;
  for (int source = 0; source < neurons; ++source) {
    for (int count = 0; count < 16; ++count) {
      crossings.push_back({(source + random.below(500)) % neurons, source, random.uniform(-2, 2)});
    }
    network.start.push_back(random.uniform(-1, 1));
  }
  network.weights = {neurons, std::move(crossings)};
  return network;
}

}  // namespace

bool bench_solver(bool with_ngspice) {
  bool met = true;
  for (const int neurons : {16, 64, 256}) met &= compare_solvers(neurons, with_ngspice);
  return met;
}

bool bench_agreement() {
  bool met = true;
  for (const int neurons : {16, 64}) {
    const Network network = random_network(neurons, Response::sigmoid, {1, "random network"});
    const Circuit circuit = fabricate(network, {}, every_flaw, {});
    const Stimulus stimulus = stimulus_of(network, circuit);
    const double volts =
        largest_difference(spice_transient(circuit, stimulus, duration), circuit, stimulus);
    fmt::print("{:3} neurons with every flaw: ngspice within {:.1f} uV\n", neurons, volts * 1e6);
    met &= volts < 1e-3;
  }
  return met;
}

bool bench_sparse() {
  std::vector<double> costs;
  for (const int neurons : {1000, 10'000, 100'000}) {
    const Network network = sparse_network(neurons);
    const double seconds = seconds_for(3, [&] { by_trigsim(network, {.limit = duration}); });
    costs.push_back(seconds / static_cast<double>(network.weights.connections()));
    fmt::print("{:6} sparse neurons for 10 us: {:.1f} ms, {:.0f} ns a connection\n", neurons,
               seconds * 1e3, costs.back() * 1e9);
  }
  // A cost in proportion to the square of the neurons would make this a hundred.
  return costs.back() < 4 * costs.front();
}

bool bench_trigger() {
  fmt::print("neural trigger: {:.1f} ms to build\n", 1e3 * seconds_for(5, [] { NeuralTrigger(); }));
  const NeuralTrigger trigger;
  for (const double occupancy : {0.0, 0.01, 0.07}) {
    RandomStream random(1, "images");
    std::vector<Image> images(50);
    for (Image& image : images) {
      const double entry = random.uniform(10, 130);
      const double slope = random.uniform(-0.3, 0.3);
      for (int row = 0; row < pad_rows; ++row) {
        image.set(row, static_cast<int>(entry + slope * row));
        for (int column = 0; column < phi_columns; ++column) {
          if (random.chance(occupancy)) image.set(row, column);
        }
      }
    }
    const auto microseconds = [&](int tries, Engine engine) {
      return 1e6 / static_cast<double>(images.size()) * seconds_for(tries, [&] {
               for (const Image& image : images) trigger.decide(image, engine);
             });
    };
    fmt::print("    one track in {:.0f} % noise: fast {:.1f} us an image, reference {:.0f} us\n",
               occupancy * 100, microseconds(20, Engine::fast), microseconds(1, Engine::reference));
  }
  return true;
}

}  // namespace trigsim::test
