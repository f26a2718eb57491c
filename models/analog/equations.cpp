#include "models/analog/equations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "models/analog/kernels.hpp"

namespace trigsim {

Equations::Equations(const Circuit& circuit, std::vector<double> bias_amps)
    : circuit_(circuit),
      bias_amps_(std::move(bias_amps)),
      per_farad_(circuit.capacitance),
      outputs_(circuit.size()) {
  if (std::ssize(bias_amps_) != circuit.size()) throw std::invalid_argument("one bias a neuron");
  for (double& value : per_farad_) value = 1 / value;
}

CircuitState Equations::state_at(std::vector<double> input_volts) const {
  if (input_volts.size() != outputs_.size()) throw std::invalid_argument("one voltage a neuron");
  CircuitState state = std::move(input_volts);
  if (circuit_.lags()) {
    state.resize(2 * outputs_.size());
    kernels::amplify(circuit_, inputs(state), std::span(state).last(outputs_.size()));
  }
  return state;
}

std::span<const double> Equations::inputs(const CircuitState& state) const {
  return std::span(state).first(outputs_.size());
}

std::span<const double> Equations::outputs(const CircuitState& state) {
  if (circuit_.lags()) return std::span(state).last(outputs_.size());
  kernels::amplify(circuit_, state, outputs_);
  return outputs_;
}

void Equations::rates(const CircuitState& state, CircuitState& rates) {
  const std::size_t size = outputs_.size();
  const auto line_rates = std::span(rates).first(size);
  std::ranges::copy(bias_amps_, line_rates.begin());
  kernels::accumulate(circuit_.conductances, outputs(state), line_rates);
  kernels::charge(circuit_, per_farad_, inputs(state), line_rates);
  if (!circuit_.lags()) return;

  // Each output has one pole.
  kernels::amplify(circuit_, inputs(state), outputs_);
  const double pole = circuit_.pole();
  const double limit = circuit_.slew > 0 ? circuit_.slew : HUGE_VAL;
  for (std::size_t at = 0; at < size; ++at) {
    rates[size + at] = std::clamp(pole * (outputs_[at] - state[size + at]), -limit, limit);
  }
}

double Equations::coupling(const CircuitState& state) {
  const auto volts = outputs(state);
  std::vector<double> amps(volts.size());
  kernels::accumulate(circuit_.conductances, volts, amps);
  const double watts = std::inner_product(volts.begin(), volts.end(), amps.begin(), 0.0);
  return watts / (2 * circuit_.unit_amps * circuit_.swing);
}

double Equations::energy(const CircuitState& state) {
  const auto volts = outputs(state);
  double amps = 0;
  for (int neuron = 0; neuron < circuit_.size(); ++neuron) {
    if (volts[neuron] == 0) continue;
    const int at = neuron % circuit_.period();
    const double output = volts[neuron] / circuit_.swing;
    const double integral = inverse_integral(circuit_.response, output) / circuit_.gain[at] +
                            circuit_.offset[at] * output;
    amps += circuit_.load[at] * integral - bias_amps_[neuron] * output;
  }
  return amps / circuit_.unit_amps - coupling(state);
}

double Equations::power(const CircuitState& state) {
  const auto volts = outputs(state);
  double watts = 0;
  for (int neuron = 0; neuron < circuit_.size(); ++neuron) {
    watts += circuit_.leak[neuron % circuit_.period()] * state[neuron] * state[neuron];
  }
  if (circuit_.ladder) return watts + ladder_power(*circuit_.ladder, inputs(state), volts);
  for (int neuron = 0; neuron < circuit_.size(); ++neuron) {
    circuit_.conductances.for_each_target(neuron, [&](int line, double siemens) {
      const double across = (siemens > 0 ? volts[neuron] : -volts[neuron]) - state[line];
      watts += std::abs(siemens) * across * across;
    });
  }
  return watts;
}

}  // namespace trigsim
