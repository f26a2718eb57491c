#pragma once

#include <span>
#include <vector>

#include "models/analog/circuit.hpp"

namespace trigsim {

// The voltages of the input lines, followed by those of the outputs if the amplifiers lag.
using CircuitState = std::vector<double>;

// A circuit's differential equations, and what can be measured on it in a given state.
class Equations {
 public:
  // The circuit must outlive this object.
  Equations(const Circuit& circuit, std::vector<double> bias_amps);

  const Circuit& circuit() const { return circuit_; }

  // The lines held at these voltages for long enough that the outputs have followed.
  CircuitState state_at(std::vector<double> input_volts) const;
  // In volts a second.
  void rates(const CircuitState& state, CircuitState& rates);

  std::span<const double> inputs(const CircuitState& state) const;
  // In volts; valid until the next call of any member.
  std::span<const double> outputs(const CircuitState& state);

  // Half the sum of T f f, in the network's units.
  double coupling(const CircuitState& state);
  // Hopfield's function with its bias and integral terms, in the network's units. It cannot rise
  // while the conductances are symmetric and the amplifiers follow at once.
  double energy(const CircuitState& state);
  // The watts lost in the resistors. The amplifiers' own supply is not modelled.
  double power(const CircuitState& state);

 private:
  const Circuit& circuit_;
  std::vector<double> bias_amps_;
  std::vector<double> per_farad_;
  std::vector<double> outputs_;
};

}  // namespace trigsim
