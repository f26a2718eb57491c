#pragma once

#include "models/analog/grid.hpp"
#include "models/networks/neural_settings.hpp"

namespace trigsim {

// The trigger chip loaded for tracks of a set curvature (Denby 1988, section 9). Two segments
// excite each other as far as their ends lie on one of `settings.helices`: with a type 1
// coefficient when they join head to tail, and with a type 2 coefficient across a gap of up to six
// rows.
Grid helix_weights(const NeuralSettings& settings);

}  // namespace trigsim
