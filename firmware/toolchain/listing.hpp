#pragma once

#include <string>

#include "models/isa/program.hpp"

namespace trigsim::toolchain {

// The wires, and for each processor its memory and where its routines and their variables are.
std::string map_text(const isa::Program& program);

// The code of each processor, under the source lines that it comes from.
std::string listing(const isa::Program& program);

// Assembly source whose bytes are exactly `boot_file`.
std::string raw_listing(const std::vector<std::uint8_t>& boot_file);

}  // namespace trigsim::toolchain
