#pragma once

#include <cstdint>
#include <span>

#include "models/base/engine.hpp"
#include "models/contiguity/lattice.hpp"
#include "models/detector/event.hpp"
#include "sim/modules/contiguity_circuit.hpp"
#include "sim/modules/rtl_module.hpp"

namespace trigsim {

// The contiguity trigger. The reference engine clocks hw/contiguity. The fast one takes the answer
// and its cycle count from the bit-parallel twin, except while inner signals are traced.
//
// Probes: done, slices, sectors, cut_short; and the inner ones: clk, state, steps,
// sliceT.image.rowR and sliceT.live.rowR.
class ContiguityProcessor : public RtlModule {
 public:
  sc_core::sc_out<bool> done{"done"};
  // Zero unless done.
  sc_core::sc_out<std::uint16_t> slices{"slices"};
  sc_core::sc_out<std::uint16_t> sectors{"sectors"};
  sc_core::sc_out<bool> cut_short{"cut_short"};

  ContiguityProcessor(const sc_core::sc_module_name& name, ContiguityProgram program,
                      Frequency frequency, Engine engine, const Scope& scope = {});

  // Call it at the crossing, with `done` low. Each hit is written as it arrives, and the fill
  // starts once `drift` has passed. `readout` must last until `done` rises.
  void acquire(const Readout& readout, Time drift);
  // Forgets the finished event on the next edge, when `done` falls.
  void clear();

  // Valid while done.
  const ContiguityResult& result() const { return result_; }
  Time done_at() const { return done_at_; }

 private:
  void on_edge() override;
  void await_inputs();
  void clock_rtl();
  void drive(bool finished);

  ContiguityProgram program_;
  Engine engine_;
  TimeWindow window_;
  ContiguityCircuit circuit_;

  bool on_rtl_ = false;
  bool clearing_ = false;
  std::span<const Hit> drifting_;
  Time crossing_{};
  Time complete_{};
  Time done_at_{};
  ContiguityResult result_;
  Probe done_probe_, slices_probe_, sectors_probe_, cut_short_probe_;
};

}  // namespace trigsim
