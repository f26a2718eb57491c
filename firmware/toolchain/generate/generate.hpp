#pragma once

#include "firmware/toolchain/assembly/object.hpp"
#include "firmware/toolchain/check/front_end.hpp"

namespace trigsim::toolchain {

struct Target {
  Chip chip;
  ErrorMode error_mode;
  bool range_checks;
  Word memory_bytes;
};

// The code of the processor's process, and of the routines that it reaches.
Object generate(FrontEnd& front_end, const Processor& processor, const Target& target);

}  // namespace trigsim::toolchain
