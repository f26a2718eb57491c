#pragma once

#include "models/analog/imperfections.hpp"
#include "models/analog/transient.hpp"

namespace trigsim {

// Everything about a chip but what is programmed on it.
struct ChipSetup {
  ChipDesign design;
  Imperfections flaws;
  SolverSettings solver;
  ChipSeed seed;

  Circuit make(const Network& network) const { return fabricate(network, design, flaws, seed); }
  // The noise differs from chip to chip and from run to run.
  RandomStream noise(std::uint64_t run) const {
    return {RandomStream(seed.seed, "thermal noise", seed.chip)(), "run", run};
  }
};

}  // namespace trigsim
