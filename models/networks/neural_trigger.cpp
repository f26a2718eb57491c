#include "models/networks/neural_trigger.hpp"

#include <algorithm>
#include <numeric>

#include "models/analog/fixed_step.hpp"
#include "models/base/input_error.hpp"
#include "models/networks/helix_grid.hpp"
#include "models/networks/neural_rules.hpp"
#include "models/networks/segment_grid.hpp"

namespace trigsim {
namespace {

NeuralSettings checked(const NeuralSettings& settings) {
  const auto require = [](bool holds, const std::string& key, const std::string& cause) {
    if (!holds) throw InputError("neural." + key, cause);
  };
  require(settings.tau > Time::zero(), "tau", "must be positive");
  require(settings.step > Time::zero() && settings.step <= settings.tau / 4, "step",
          "must be positive and at most a quarter of neural.tau");
  require(settings.strobe > Time::zero() && settings.strobe % settings.step == Time::zero(),
          "strobe", "must be a positive multiple of neural.step");
  require(settings.strobe / settings.step <= 100'000, "strobe",
          "must be at most 100,000 times neural.step");
  require(settings.threshold > 0, "threshold", "must be at least 1");
  require(settings.inhibition >= 0 && settings.inhibition <= 100, "inhibition",
          "must be from 0 to 100");
  require(std::abs(settings.bias) <= 100, "bias", "must be from -100 to 100");
  require(settings.veto >= 0 && settings.veto <= 1000, "veto", "must be from 0 to 1000");
  require(settings.type2 >= 0 && settings.type2 <= 100, "type2", "must be from 0 to 100");
  return settings;
}

Grid weights_of(const NeuralSettings& settings) {
  return settings.helices.empty() ? segment_weights(settings.inhibition) : helix_weights(settings);
}

// Type 2 coefficients are many, so with them the veto is raised by all that a line can be given.
double veto_of(const NeuralSettings& settings, const Circuit& circuit) {
  return settings.veto +
         (settings.helices.empty() ? 0 : most_excitation(circuit) / circuit.unit_amps);
}

std::vector<int> live_neurons(const Image& image, std::span<const Segment> watched) {
  std::vector<int> neurons = neurons_with_hits(image);
  for (const Segment& segment : watched) {
    const auto place = std::ranges::lower_bound(neurons, neuron_of(segment));
    if (place == neurons.end() || *place != neuron_of(segment)) {
      neurons.insert(place, neuron_of(segment));
    }
  }
  return neurons;
}

std::vector<int> every_neuron() {
  std::vector<int> neurons(trigger_neurons);
  std::iota(neurons.begin(), neurons.end(), 0);
  return neurons;
}

}  // namespace

// One image on one chip. The fast engine steps the same equations on the live neurons alone.
class NeuralTrigger::Run {
 public:
  Run(const NeuralTrigger& trigger, const Image& image, Engine engine,
      std::span<const Segment> watched = {})
      : skips_(engine == Engine::fast && trigger.veto_holds_),
        neurons_(skips_ ? live_neurons(image, watched) : every_neuron()),
        live_part_(skips_ ? subcircuit(trigger.circuit(), neurons_) : Circuit{}),
        equations_(skips_ ? live_part_ : trigger.circuit(), biases(trigger, image)),
        solver_(equations_, trigger.settings_.step),
        state_(equations_.state_at(std::vector<double>(neurons_.size()))),
        steps_left_(trigger.settings_.strobe / trigger.settings_.step) {}

  // False once the strobe has come.
  bool step() {
    if (steps_left_ == 0) return false;
    --steps_left_;
    solver_.advance(state_);
    return true;
  }

  void finish() {
    // Most slices have no live neuron at all.
    while (!neurons_.empty() && step()) {
    }
  }

  std::vector<Segment> segments_on() {
    const Circuit& circuit = equations_.circuit();
    const auto outputs = equations_.outputs(state_);
    std::vector<Segment> on;
    for (std::size_t at = 0; at < outputs.size(); ++at) {
      if (is_on(circuit.response, outputs[at] / circuit.swing))
        on.push_back(segment_of(neurons_[at]));
    }
    return on;
  }

  double volts(Segment segment) const {
    return state_[std::ranges::lower_bound(neurons_, neuron_of(segment)) - neurons_.begin()];
  }
  double coupling() { return equations_.coupling(state_); }
  double energy() { return equations_.energy(state_); }

 private:
  std::vector<double> biases(const NeuralTrigger& trigger, const Image& image) const {
    std::vector<double> amps(neurons_.size());
    std::ranges::transform(neurons_, amps.begin(), [&](int neuron) {
      const Segment segment = segment_of(neuron);
      return trigger.bias_amps(2 - image.test(segment.row, segment.column) -
                               image.test(segment.head_row(), segment.head_column()));
    });
    return amps;
  }

  bool skips_;
  std::vector<int> neurons_;
  Circuit live_part_;
  Equations equations_;
  FixedStep solver_;
  CircuitState state_;
  std::int64_t steps_left_;
};

NeuralTrigger::NeuralTrigger(const NeuralSettings& settings)
    : settings_(checked(settings)),
      circuit_(std::make_shared<Circuit>(build_circuit(
          {.weights = weights_of(settings), .response = Response::linear}, {.tau = settings.tau}))),
      veto_(veto_of(settings, *circuit_)),
      veto_holds_(holds_off(*circuit_, bias_amps(1))) {}

double NeuralTrigger::bias_amps(int missing_hits) const {
  return circuit_->unit_amps * (settings_.bias - veto_ * missing_hits);
}

NeuralState NeuralTrigger::settle(const Image& image, Engine engine) const {
  Run run(*this, image, engine);
  run.finish();
  return {run.segments_on(), run.coupling()};
}

NeuralResult NeuralTrigger::decide(const Image& image, Engine engine) const {
  const auto [on, coupling] = settle(image, engine);
  const int score = settings_.rule == NeuralRule::window ? fullest_window(on) : longest_chain(on);
  return {score >= settings_.threshold, score, static_cast<int>(on.size()), coupling};
}

std::vector<NeuralSample> NeuralTrigger::record(const Image& image, Engine engine,
                                                std::span<const Segment> watched) const {
  Run run(*this, image, engine, watched);
  std::vector<NeuralSample> samples;
  do {
    NeuralSample sample{std::ssize(samples) * settings_.step, run.energy(),
                        static_cast<int>(run.segments_on().size())};
    for (const Segment& segment : watched) sample.volts.push_back(run.volts(segment));
    samples.push_back(std::move(sample));
  } while (run.step());
  return samples;
}

std::vector<Segment> NeuralTrigger::ranking(const Image& image) const {
  Run run(*this, image, Engine::fast);
  run.finish();
  std::vector<Segment> segments;
  for (const int neuron : neurons_with_hits(image)) segments.push_back(segment_of(neuron));
  std::ranges::sort(segments, {},
                    [&](Segment at) { return std::pair{-run.volts(at), neuron_of(at)}; });
  return segments;
}

}  // namespace trigsim
