#include "sim/system/chain/neural_bank.hpp"

#include <string>

#include "sim/modules/kernel.hpp"

namespace trigsim {

NeuralBank::NeuralBank(const sc_core::sc_module_name& name, const NeuralSettings& settings,
                       const std::vector<Segment>& watched, Engine engine, const Scope& scope)
    : sc_module(name),
      done_probe_(scope.bits("done")),
      slices_probe_(scope.bits("slices", theta_slices)) {
  const auto trigger = std::make_shared<const NeuralTrigger>(settings);
  for (int slice = 0; slice < theta_slices; ++slice) {
    const std::string chip = "slice" + std::to_string(slice);
    chips_.emplace_back(chip.c_str(), trigger, engine, scope.child(chip), watched);
  }
  SC_THREAD(latch);
}

void NeuralBank::start(const Images& images) {
  for (int slice = 0; slice < theta_slices; ++slice) chips_[slice].start(images[slice]);
}

void NeuralBank::latch() {
  sc_core::sc_event_and_list all_strobed;
  for (const AnalogChip& chip : chips_) all_strobed &= chip.strobe_event();
  for (;;) {
    wait(all_strobed);
    std::uint16_t fired = 0;
    for (int slice = 0; slice < theta_slices; ++slice) {
      if (chips_[slice].result().fired) fired |= 1 << slice;
    }
    done_at_ = now();
    drive(true, fired);
    wait(cleared_);
    drive(false, 0);
  }
}

void NeuralBank::drive(bool finished, std::uint16_t fired) {
  done.write(finished);
  slices.write(fired);
  done_probe_.set(now(), finished);
  slices_probe_.set(now(), fired);
}

}  // namespace trigsim
