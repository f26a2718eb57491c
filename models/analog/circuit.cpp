#include "models/analog/circuit.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace trigsim {
namespace {

std::vector<double> times(std::vector<double> values, double factor) {
  for (double& value : values) value *= factor;
  return values;
}

}  // namespace

Circuit build_circuit(const Network& network, const ChipDesign& design) {
  if (!(design.swing > 0 && design.tau > Time::zero())) {
    throw std::invalid_argument("a chip's swing and time constant must be positive");
  }
  const auto weight_sums =
      network.weights.line_sums([](double weight) { return std::abs(weight); });
  const double load = design.capacitance / in_seconds(design.tau);
  // The busiest line is left with the leak of one unit weight.
  const double unit_siemens = load / (std::ranges::max(weight_sums) + 1);

  Circuit circuit{
      .conductances = network.weights.mapped([&](double weight) { return weight * unit_siemens; }),
      .response = network.response,
      .swing = design.swing,
      .tau = design.tau,
      .unit_volts = unit_siemens * design.swing / load,
      .unit_amps = unit_siemens * design.swing};
  for (const double sum : weight_sums) circuit.leak.push_back(load - sum * unit_siemens);
  circuit.capacitance.assign(circuit.period(), design.capacitance);
  if (!design.line_capacitances.empty()) circuit.capacitance = design.line_capacitances;
  if (std::ssize(circuit.capacitance) != circuit.period() ||
      !std::ranges::all_of(circuit.capacitance, [](double farads) { return farads > 0; })) {
    throw std::invalid_argument("each line needs a positive capacitance");
  }
  circuit.load.assign(circuit.period(), load);
  circuit.gain.assign(circuit.period(), network.gain / circuit.unit_volts);
  circuit.offset.assign(circuit.period(), 0);
  return circuit;
}

Stimulus stimulus_of(const Network& network, const Circuit& circuit) {
  return {times(network.bias, circuit.unit_amps), times(network.start, circuit.unit_volts)};
}

double most_excitation(const Circuit& circuit) {
  const auto exciting = [](double siemens) { return std::max(siemens, 0.0); };
  return std::ranges::max(circuit.conductances.line_sums(exciting)) * circuit.swing;
}

bool holds_off(const Circuit& circuit, double bias_amps) {
  const bool has_floor = circuit.response == Response::linear || circuit.response == Response::step;
  if (!has_floor || circuit.temperature > 0 || std::ranges::min(circuit.offset) < 0) return false;
  constexpr double rounding_margin = 1 + 1e-9;
  return bias_amps + most_excitation(circuit) * rounding_margin < 0;
}

Circuit subcircuit(const Circuit& circuit, std::span<const int> kept) {
  const auto pick = [&](const std::vector<double>& values) {
    std::vector<double> picked(kept.size());
    std::ranges::transform(kept, picked.begin(),
                           [&](int at) { return values[at % circuit.period()]; });
    return picked;
  };
  Circuit part{.conductances = circuit.conductances.subset(kept),
               .capacitance = pick(circuit.capacitance),
               .load = pick(circuit.load),
               .gain = pick(circuit.gain),
               .offset = pick(circuit.offset),
               .response = circuit.response,
               .swing = circuit.swing,
               .bandwidth = circuit.bandwidth,
               .slew = circuit.slew,
               .temperature = circuit.temperature,
               .tau = circuit.tau,
               .unit_volts = circuit.unit_volts,
               .unit_amps = circuit.unit_amps};
  // The resistors of the grounded outputs now count as leaks.
  part.leak = part.load;
  for (int source = 0; source < part.size(); ++source) {
    part.conductances.for_each_target(
        source, [&](int target, double siemens) { part.leak[target] -= std::abs(siemens); });
  }
  return part;
}

}  // namespace trigsim
