#pragma once

#include <vector>

#include "models/base/time.hpp"
#include "models/detector/bend.hpp"

namespace trigsim {

enum class NeuralRule {
  window,  // enough neurons are on with their tails in one window of 8 columns
  chain,   // enough neurons are on, head to tail
};

// The `neural.*` settings. Weights and biases are in the units of tau dv/dt = -v + T f(v) + I.
struct NeuralSettings {
  NeuralRule rule = NeuralRule::window;
  int threshold = 9;  // the neurons that the rule asks for
  Time tau = 1us;
  Time strobe = 8us;  // from the start to the decision; a whole number of steps
  Time step = 100ns;  // of the solver; at most a quarter of tau
  double inhibition = 0.75;
  double bias = 0.05;
  double veto = 20;  // taken off the bias for each end of a segment that has no hit
  // With any, the chip is loaded for these curvatures alone, and has type 2 coefficients too.
  std::vector<Bend> helices;
  double type2 = 0.35;
};

// What one chip shows at its strobe.
struct NeuralResult {
  bool fired = false;
  int score = 0;  // the fullest window or the longest chain
  int neurons_on = 0;
  double coupling = 0;  // half the sum of T f f, which grows with the number of tracks

  bool operator==(const NeuralResult&) const = default;
};

}  // namespace trigsim
