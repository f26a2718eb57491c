#include "models/analog/fixed_step.hpp"

#include <boost/random/normal_distribution.hpp>
#include <cmath>

#include "models/analog/kernels.hpp"

namespace trigsim {

FixedStep::FixedStep(Equations& equations, Time step, RandomStream noise)
    : equations_(equations), seconds_(in_seconds(step)), noise_(noise) {
  const Circuit& circuit = equations.circuit();
  if (circuit.temperature <= 0) return;
  // A conductance G gives a current noise of 4kTG per hertz, so a charge of variance 2kTG dt.
  for (int at = 0; at < circuit.period(); ++at) {
    const double variance = 2 * boltzmann * circuit.temperature * circuit.load[at] * seconds_;
    kick_volts_.push_back(std::sqrt(variance) / circuit.capacitance[at]);
  }
}

void FixedStep::advance(CircuitState& state) {
  rates_.resize(state.size());
  equations_.rates(state, rates_);
  advance(state, rates_);
}

void FixedStep::advance(CircuitState& state, const CircuitState& rates) {
  kernels::advance(state, seconds_, rates);
  if (kick_volts_.empty()) return;
  boost::random::normal_distribution<double> normal;
  for (int line = 0; line < equations_.circuit().size(); ++line) {
    state[line] += kick_volts_[line % kick_volts_.size()] * normal(noise_);
  }
}

}  // namespace trigsim
