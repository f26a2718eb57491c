#pragma once

#include <memory>
#include <vector>

#include "models/networks/clustering.hpp"

namespace trigsim {

// hw/cluster/contagion_automaton.sv, with the sequence that loads it, runs it and reads it.
class ContagionAutomaton {
 public:
  static constexpr int shift_clocks = Calorimeter::side;  // to load, and again to read

  ContagionAutomaton();
  ~ContagionAutomaton();

  // The iterations are the clocks of spreading.
  Clustering cluster(const Calorimeter& calorimeter);

 private:
  struct Model;

  std::unique_ptr<Model> model_;
};

}  // namespace trigsim
