#pragma once

#include <memory>
#include <span>
#include <vector>

#include "models/base/engine.hpp"
#include "models/detector/image.hpp"
#include "models/networks/neural_settings.hpp"
#include "models/networks/segment.hpp"

namespace trigsim {

struct Circuit;

// One moment of a chip's evolution.
struct NeuralSample {
  Time time;      // from the start
  double energy;  // the Lyapunov function
  int neurons_on;
  std::vector<double> volts;  // on the input lines of the watched neurons
};

// A chip at its strobe, before any rule has judged it.
struct NeuralState {
  std::vector<Segment> on;
  double coupling = 0;
};

// The analog chip programmed as a track trigger. The resistors are fixed and an image changes only
// the bias currents, so one read-only object serves any number of chips.
class NeuralTrigger {
 public:
  // Throws InputError, naming the `neural.*` setting at fault.
  explicit NeuralTrigger(const NeuralSettings& settings = {});

  const NeuralSettings& settings() const { return settings_; }
  const Circuit& circuit() const { return *circuit_; }

  // Runs from rest to the strobe. The engines agree to the bit.
  NeuralResult decide(const Image& image, Engine engine) const;
  NeuralState settle(const Image& image, Engine engine) const;
  // The same run, step by step.
  std::vector<NeuralSample> record(const Image& image, Engine engine,
                                   std::span<const Segment> watched) const;
  // The segments with a hit at both ends, from the highest voltage at the strobe to the lowest.
  std::vector<Segment> ranking(const Image& image) const;

 private:
  class Run;

  double bias_amps(int missing_hits) const;

  NeuralSettings settings_;
  std::shared_ptr<const Circuit> circuit_;
  double veto_;
  bool veto_holds_ = false;  // no excitation can turn on a neuron that lacks a hit
};

}  // namespace trigsim
