#pragma once

#include "firmware/toolchain/assembly/object.hpp"

namespace trigsim::toolchain {

class Diagnostics;

struct Assembly {
  Object object;
  bool is_raw = false;  // its bytes are the whole boot file, with no loader
};

// `text` is the source of `file`.
Assembly assemble(std::string_view text, int file, Chip chip, Diagnostics& diagnostics);

}  // namespace trigsim::toolchain
