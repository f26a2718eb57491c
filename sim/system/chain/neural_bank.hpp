#pragma once

#include <cstdint>
#include <deque>

#include "sim/modules/analog_chip.hpp"

namespace trigsim {

// An analog chip for each theta slice, and the latch that collects their answers.
class NeuralBank : public sc_core::sc_module {
 public:
  sc_core::sc_out<bool> done{"done"};
  sc_core::sc_out<std::uint16_t> slices{"slices"};  // zero unless done

  SC_HAS_PROCESS(NeuralBank);
  NeuralBank(const sc_core::sc_module_name& name, const NeuralSettings& settings,
             const std::vector<Segment>& watched, Engine engine, const Scope& scope);

  void start(const Images& images);
  // Call it while done.
  void clear() { cleared_.notify(); }
  Time done_at() const { return done_at_; }

 private:
  void latch();
  void drive(bool finished, std::uint16_t fired);

  std::deque<AnalogChip> chips_;
  sc_core::sc_event cleared_;
  Time done_at_{};
  Probe done_probe_, slices_probe_;
};

}  // namespace trigsim
