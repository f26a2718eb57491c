#include "tests/models/transputer/rig.hpp"

#include <stdexcept>

namespace trigsim::test {

Rig::Rig(const MachineCode& program, const Options& options)
    : processor(options.config, options.engine, *this), code_(options.code), size_(program.size()) {
  const MachineCode loader{{"ldc"_op, options.wptr}, "gajw"_op, {"ldc"_op, 0}, "sttimer"_op,
                           {"ldc"_op, options.code}, "gcall"_op};
  processor.set_reset(true);
  processor.set_reset(false);
  processor.byte_waiting(0);
  processor.input_done(0, std::array{static_cast<std::uint8_t>(loader.size())});
  processor.input_done(0, loader.bytes);
  processor.memory().write(options.code, program.bytes);
  run_to_offset(0);
}

void Rig::run_to(Cycle limit) {
  while (processor.next_step() < limit) {
    processor.idle_until(processor.next_step());
    processor.step();
    processor.run(limit);
  }
  processor.idle_until(limit);
}

Cycle Rig::run_to_offset(int offset) {
  const Cycle start = state().cycles;
  const auto arrived = [&] {
    return state().iptr == code_ + offset && !state().descheduled && state().stall == 0;
  };
  while (!arrived()) {
    if (processor.next_step() > start + 1'000'000) throw std::runtime_error("the program is stuck");
    processor.idle_until(processor.next_step());
    processor.step();
  }
  return state().cycles - start;
}

}  // namespace trigsim::test
