#pragma once

#include <memory>
#include <span>

#include "models/base/probe.hpp"
#include "models/contiguity/lattice.hpp"
#include "models/detector/event.hpp"

namespace trigsim {

// The Verilated hw/contiguity with its mask loaded, one clock edge a call.
class ContiguityCircuit {
 public:
  struct Inputs {
    std::span<const Hit> hits;
    bool start = false;
    bool clear = false;
  };

  explicit ContiguityCircuit(const ContiguityProgram& program, const Scope& scope = {});
  ~ContiguityCircuit();

  void clock(const Inputs& inputs);
  bool done() const;
  ContiguityResult result() const;

  bool traced() const;
  // Sends the changes since the last report to the probes.
  void report(Time time);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace trigsim
