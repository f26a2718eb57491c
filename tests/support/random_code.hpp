#pragma once

#include "models/base/random.hpp"
#include "tests/support/machine_code.hpp"

namespace trigsim::test {

// Seeded machine code for holding the two engines together. It computes nothing of use, but it
// loops, so that it gets translated.
class RandomCode {
 public:
  // Processes may use this many words above their Wptr, and half as many below.
  static constexpr int workspace_words = 48;

  // Stray stores go to the `scratch_bytes` from `scratch`.
  RandomCode(std::uint64_t seed, Chip chip, Word scratch, Word scratch_bytes)
      : random_(seed, "code"), chip_(chip), scratch_(scratch), scratch_bytes_(scratch_bytes) {}

  // Arithmetic, memory accesses, branches, loops, calls and short sleeps.
  MachineCode work(int pieces, int depth = 0);

  // One message from or to the workspace. The input may be behind an ALT, with a time-out.
  MachineCode output(Word channel, int bytes);
  MachineCode input(Word channel, int bytes);

  int below(int count) { return random_.below(count); }

 private:
  MachineCode piece(int depth);
  MachineCode value();
  MachineCode address();
  MachineCode operation();
  MachineCode real_operation();
  MachineCode counted_loop(int depth);
  MachineCode local() { return {{"stl"_op, 1 + below(8)}}; }
  isa::Op one_of(std::initializer_list<isa::Op> ops) {
    return ops.begin()[below(static_cast<int>(ops.size()))];
  }

  RandomStream random_;
  Chip chip_;
  Word scratch_;
  Word scratch_bytes_;
};

}  // namespace trigsim::test
