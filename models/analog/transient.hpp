#pragma once

#include <memory>
#include <optional>

#include "models/analog/fixed_step.hpp"

namespace trigsim {

// Errors and distances are in amplified input, where a response spans about 1.
struct SolverSettings {
  Time limit = 100us;       // a chip that is still moving then has failed to settle
  double tolerance = 1e-6;  // the error allowed in one adaptive step
  // A chip has settled once every node is this near to where its present currents would take it.
  double settled_within = 1e-3;
  // Euler's method with this step, in place of Dormand and Prince's adaptive one. Noise and the
  // step response need a fixed step, and get a safe one when it is zero.
  Time step{};
};

// A circuit let go from its start, and followed until it settles.
class Transient {
 public:
  // The circuit must outlive this object. Throws InputError, here or in a step, if the step is too
  // long for the circuit or the circuit too fast for the limit.
  Transient(const Circuit& circuit, const Stimulus& stimulus, const SolverSettings& settings = {},
            RandomStream noise = {0, "thermal noise"});
  ~Transient();
  Transient(const Transient&) = delete;
  Transient& operator=(const Transient&) = delete;

  // Settled, or at the limit.
  bool over() const { return settling_time_ || time() >= settings_.limit; }
  void step();
  void finish();

  Time time() const;
  const CircuitState& state() const { return state_; }
  // Interpolated, for a time within the last step. Asking changes no later result.
  CircuitState state_at(Time time) const;
  Equations& equations() { return equations_; }
  std::optional<Time> settling_time() const { return settling_time_; }
  std::int64_t steps() const { return steps_; }

  // Each amplifier's output, as a fraction of the swing.
  std::vector<double> levels();

 private:
  class Adaptive;

  double unrest() const;
  void await_lasting_calm();

  SolverSettings settings_;
  Equations equations_;
  std::unique_ptr<Adaptive> adaptive_;
  std::optional<FixedStep> fixed_;
  std::vector<double> calm_rates_;  // volts a second, below which a node has settled

  CircuitState state_, rates_, last_state_, last_rates_;
  double seconds_ = 0, last_seconds_ = 0;
  double unrest_ = 0;
  std::int64_t steps_ = 0;
  // A noisy chip has stayed near this state since this time.
  CircuitState calm_state_;
  Time calm_since_{};
  std::optional<Time> settling_time_;
};

// The longest fixed step at which Euler's method is sure to be stable and near the truth.
Time safe_step(const Circuit& circuit);

}  // namespace trigsim
