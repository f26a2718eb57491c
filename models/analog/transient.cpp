#include "models/analog/transient.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <cmath>
#include <utility>

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

namespace odeint = boost::numeric::odeint;

Time from_seconds(double seconds) { return Time{std::llround(seconds * 1e12)}; }

// The largest of |value| / unit. A NaN counts as infinite.
double largest_ratio(const CircuitState& values, const std::vector<double>& units) {
  double largest = 0;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (std::isnan(values[at])) return HUGE_VAL;
    largest = std::max(largest, std::abs(values[at]) / units[at]);
  }
  return largest;
}

// A value for each voltage of the state: line(place in the period), then `output` if they lag.
template <class Line>
std::vector<double> for_each_node(const Circuit& circuit, Line line, double output) {
  std::vector<double> values(circuit.size() * (circuit.lags() ? 2 : 1), output);
  for (int at = 0; at < circuit.size(); ++at) values[at] = line(at % circuit.period());
  return values;
}

std::vector<double> calm_rates(const Circuit& circuit, double within) {
  const auto line = [&](int at) {
    constexpr double noise_sigmas = 6;
    const double noise = std::sqrt(boltzmann * circuit.temperature / circuit.capacitance[at]);
    return (within / circuit.gain[at] + noise_sigmas * noise) * circuit.load[at] /
           circuit.capacitance[at];
  };
  // An output that jitters with noise says nothing that its input does not.
  const double output = std::min(within * circuit.swing * circuit.pole(),
                                 circuit.slew > 0 ? circuit.slew / 2 : HUGE_VAL);
  return for_each_node(circuit, line, circuit.temperature > 0 ? HUGE_VAL : output);
}

constexpr std::int64_t most_steps = 10'000'000;

InputError too_fast() {
  return {"analog.limit",
          "the circuit needs over 10 million steps to get there; shorten it, lower the gain or the "
          "bandwidth, or set analog.step"};
}

// Beyond its own time constant, a step would overshoot what a node is moving to.
void check_step(const Circuit& circuit, const SolverSettings& settings) {
  double fastest = circuit.pole();
  for (int at = 0; at < circuit.period(); ++at) {
    fastest = std::max(fastest, circuit.load[at] / circuit.capacitance[at]);
  }
  if (settings.step > from_seconds(1 / fastest)) {
    throw InputError("analog.step", fmt::format("must be at most the shortest time constant of a "
                                                "line or an amplifier, {:.4g} ns",
                                                1e9 / fastest));
  }
  if (settings.limit / settings.step > most_steps) throw too_fast();
}

// The error checker that odeint asks for. Near rest, the error must also be small beside the
// motion: otherwise a stiff circuit would jitter by the tolerance for ever, and never be seen to
// settle.
struct VoltageErrors {
  std::vector<double> allowed;
  double least_share = 1;  // of the allowed error, to stay clear of rounding

  template <class Algebra>
  double error(Algebra& /*algebra*/, const CircuitState& /*state*/, const CircuitState& rates,
               const CircuitState& errors, double step) const {
    const double motion = largest_ratio(rates, allowed) * step;
    return largest_ratio(errors, allowed) / std::clamp(motion / 100, least_share, 1.0);
  }
};

}  // namespace

class Transient::Adaptive {
 public:
  Adaptive(const Circuit& circuit, double tolerance)
      : control_(VoltageErrors{for_each_node(
                                   circuit, [&](int at) { return tolerance / circuit.gain[at]; },
                                   tolerance * circuit.swing),
                               std::min(1.0, 1e-10 / tolerance)}),
        next_step_(in_seconds(safe_step(circuit))) {}

  void step(Transient& run) {
    const auto rates = [&](const CircuitState& state, CircuitState& out, double /*time*/) {
      run.equations_.rates(state, out);
    };
    next_step_ = std::min(next_step_, in_seconds(run.settings_.limit) - run.seconds_);
    while (control_.try_step(rates, run.last_state_, run.last_rates_, run.seconds_, run.state_,
                             run.rates_, next_step_) == odeint::fail) {
      if (next_step_ < shortest_step) throw too_fast();
    }
  }

  void interpolate(const Transient& run, double seconds, CircuitState& state) const {
    control_.stepper().calc_state(seconds, state, run.last_state_, run.last_rates_,
                                  run.last_seconds_, run.state_, run.rates_, run.seconds_);
  }

 private:
  static constexpr double shortest_step = 1e-18;

  odeint::controlled_runge_kutta<odeint::runge_kutta_dopri5<CircuitState>, VoltageErrors> control_;
  double next_step_;
};

Transient::Transient(const Circuit& circuit, const Stimulus& stimulus,
                     const SolverSettings& settings, RandomStream noise)
    : settings_(settings),
      equations_(circuit, stimulus.bias_amps),
      calm_rates_(calm_rates(circuit, settings.settled_within)),
      state_(equations_.state_at(stimulus.start_volts)),
      rates_(state_.size()),
      last_state_(state_),
      last_rates_(rates_),
      calm_state_(state_) {
  if (settings_.step == Time::zero() &&
      (circuit.temperature > 0 || circuit.response == Response::step)) {
    settings_.step = safe_step(circuit);
  }
  if (settings_.step > Time::zero()) {
    check_step(circuit, settings_);
    fixed_.emplace(equations_, settings_.step, noise);
  } else {
    adaptive_ = std::make_unique<Adaptive>(circuit, settings.tolerance);
  }
  equations_.rates(state_, rates_);
  unrest_ = unrest();
}

Transient::~Transient() = default;

double Transient::unrest() const { return largest_ratio(rates_, calm_rates_); }

Time Transient::time() const { return from_seconds(seconds_); }

void Transient::step() {
  last_seconds_ = seconds_;
  if (++steps_ > most_steps) throw too_fast();
  if (adaptive_) {
    state_.swap(last_state_);
    rates_.swap(last_rates_);
    adaptive_->step(*this);
  } else {
    last_state_ = state_;
    fixed_->advance(state_, rates_);
    equations_.rates(state_, rates_);
    seconds_ = in_seconds(steps_ * settings_.step);
  }

  if (settling_time_) return;
  if (equations_.circuit().temperature > 0) return await_lasting_calm();

  // Unrest that is small but growing belongs to a chip that is leaving a saddle.
  const double before = std::exchange(unrest_, unrest());
  if (unrest_ > 1 || unrest_ > before) return;
  // The last of it dies away exponentially.
  const double share = before > 1 && unrest_ > 0 ? std::log(before) / std::log(before / unrest_)
                                                 : (before > 1 ? 1 : 0);
  settling_time_ = from_seconds(std::lerp(last_seconds_, seconds_, share));
}

// Amplified noise swamps the currents, so a noisy chip is judged by how far its lines wander, over
// long enough for it to fall off a saddle.
void Transient::await_lasting_calm() {
  constexpr int calm_taus = 5;
  const Circuit& circuit = equations_.circuit();
  for (int line = 0; line < circuit.size(); ++line) {
    const int at = line % circuit.period();
    const double band = calm_rates_[line] * circuit.capacitance[at] / circuit.load[at];
    // The two samples may lie on opposite sides of the point of rest.
    if (std::abs(state_[line] - calm_state_[line]) <= 2 * band) continue;
    calm_state_ = state_;
    calm_since_ = time();
    return;
  }
  if (time() - calm_since_ >= calm_taus * circuit.tau) settling_time_ = calm_since_;
}

void Transient::finish() {
  while (!over()) step();
}

CircuitState Transient::state_at(Time time) const {
  if (time >= this->time()) return state_;
  CircuitState state(state_.size());
  if (adaptive_) {
    adaptive_->interpolate(*this, in_seconds(time), state);
    return state;
  }
  const double share = (in_seconds(time) - last_seconds_) / (seconds_ - last_seconds_);
  std::ranges::transform(last_state_, state_, state.begin(),
                         [&](double from, double to) { return std::lerp(from, to, share); });
  return state;
}

std::vector<double> Transient::levels() {
  const auto volts = equations_.outputs(state_);
  std::vector<double> levels(volts.begin(), volts.end());
  for (double& level : levels) level /= equations_.circuit().swing;
  return levels;
}

Time safe_step(const Circuit& circuit) {
  constexpr double steps_in_tau = 100;
  // Gershgorin's bound on the fastest mode. The step response has no slope to speak of.
  const double slope = circuit.response == Response::step      ? 0
                       : circuit.response == Response::sigmoid ? 0.25
                                                               : 1;
  const double loop_gain = slope * circuit.swing * std::ranges::max(circuit.gain);
  double fastest = 2 * circuit.pole();
  for (int at = 0; at < circuit.period(); ++at) {
    const double feedback = loop_gain * (circuit.load[at] - circuit.leak[at]);
    fastest = std::max(
        fastest, std::max(steps_in_tau * circuit.load[at], feedback) / circuit.capacitance[at]);
  }
  return std::max(Time{1}, from_seconds(1 / fastest));
}

}  // namespace trigsim
