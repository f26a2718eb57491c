#pragma once

#include "models/transputer/processor.hpp"
#include "tests/support/machine_code.hpp"

namespace trigsim::test {

// A processor with nothing on its links, about to run a program at low priority.
class Rig : private Links {
 public:
  static constexpr Word on_chip_workspace = min_int + 0x200;
  static constexpr Word on_chip_code = min_int + 0x400;
  static constexpr Word external = min_int + 0x2000;

  struct Options {
    TransputerConfig config{.memory_bytes = 1 << 16};
    Engine engine = Engine::reference;
    Word code = on_chip_code;
    Word wptr = on_chip_workspace;
  };

  Rig(const MachineCode& program, const Options& options);
  explicit Rig(const MachineCode& program, Chip chip = Chip::t800)
      : Rig(program, {.config = {.chip = chip, .memory_bytes = 1 << 16}}) {}

  const State& state() const { return processor.state(); }
  Word word(Word address) const { return processor.memory().word(address); }
  Word local(int index) const { return word(on_chip_workspace + 4 * index); }

  // Takes the steps that start before `limit`, sleeping where it must.
  void run_to(Cycle limit);
  // Steps until the instruction at this offset in the program is next. Gives the cycles it took.
  Cycle run_to_offset(int offset);
  Cycle finish() { return run_to_offset(size_); }

  Processor processor;

 private:
  void start_output(int /*link*/, std::span<const std::uint8_t> /*bytes*/,
                    Time /*start*/) override {}
  void start_input(int /*link*/, Word /*count*/, Time /*start*/) override {}
  void abort_output(int /*link*/) override {}
  std::span<const std::uint8_t> abort_input(int /*link*/) override { return {}; }
  bool byte_waiting(int /*link*/) override { return false; }
  void watch(int /*link*/, bool /*watching*/) override {}
  void reset(int /*link*/) override {}

  Word code_;
  int size_;
};

}  // namespace trigsim::test
