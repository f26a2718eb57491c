#pragma once

#include <vector>

#include "models/base/probe.hpp"
#include "sim/trace/wave_writer.hpp"

namespace trigsim {

struct ChosenSignal {
  Signal signal;
  int glob;  // the number of the glob that chose it
};

// Declares the signals scope by scope, sorted by name, and returns the position that each has got.
std::vector<SignalId> declare_hierarchy(WaveWriter& writer,
                                        const std::vector<ChosenSignal>& signals);

}  // namespace trigsim
