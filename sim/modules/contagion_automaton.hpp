#pragma once

#include <memory>
#include <vector>

#include "models/base/probe.hpp"
#include "models/networks/clustering.hpp"

namespace trigsim {

// hw/cluster/contagion_automaton.sv, with the sequence that loads it, runs it and reads it.
class ContagionAutomaton {
 public:
  static constexpr int shift_clocks = Calorimeter::side;  // to load, and again to read

  ContagionAutomaton();
  ~ContagionAutomaton();

  // Probes: clk, shift, energies, germs, spread, settled.
  void declare(const Scope& scope);

  // The iterations are the clocks of spreading. The probes show the work from `start`, or from the
  // end of the work before.
  Clustering cluster(const Calorimeter& calorimeter, Time start = {});

 private:
  struct Model;

  std::unique_ptr<Model> model_;
};

}  // namespace trigsim
