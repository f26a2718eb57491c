#pragma once

#include "models/analog/equations.hpp"
#include "models/base/random.hpp"

namespace trigsim {

// Euler's method, with the resistors' thermal noise when the circuit has a temperature.
class FixedStep {
 public:
  FixedStep(Equations& equations, Time step, RandomStream noise = {0, "thermal noise"});

  void advance(CircuitState& state);
  // For a caller that has the state's rates already.
  void advance(CircuitState& state, const CircuitState& rates);

 private:
  Equations& equations_;
  double seconds_;
  RandomStream noise_;
  std::vector<double> kick_volts_;  // the spread that noise adds to each line in one step
  CircuitState rates_;
};

}  // namespace trigsim
