#pragma once

#include <cstdint>
#include <optional>

#include "sim/modules/contiguity_processor.hpp"
#include "sim/system/chain/event_record.hpp"
#include "sim/system/chain/neural_bank.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

// For an SC_THREAD.
inline void wait_until(const sc_core::sc_signal<bool>& wire, bool level = true) {
  if (wire.read() != level) sc_core::wait(wire.value_changed_event());
}

// The two triggers that read the image memories, or one of them, and the wires that they drive.
class Triggers {
 public:
  Triggers(const SystemContext& context, const ChainParts& parts, Time drift);

  // For the chain's thread. `decide` runs from the crossing until both have answered.
  void decide(const Readout& readout, Stopwatch& stopwatch, EventRecord& record);
  void clear();

  sc_core::sc_signal<bool> contiguity_done, cut_short, neural_done;
  sc_core::sc_signal<std::uint16_t> contiguity_slices, contiguity_sectors, neural_slices;

 private:
  Time drift_;
  std::optional<ContiguityProcessor> contiguity_;
  std::optional<NeuralBank> neural_;
};

}  // namespace trigsim
