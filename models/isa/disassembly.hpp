#pragma once

#include <span>
#include <string>

#include "models/isa/program.hpp"

namespace trigsim::isa {

struct Disassembled {
  std::string text;  // such as "ldc 18", or ".byte #20" for bytes that no assembler would choose
  Word length = 0;
  std::optional<Word> target;  // of a jump or call
};

// The instruction at the start of `bytes`, which lie at `address`.
Disassembled disassemble_one(std::span<const std::uint8_t> bytes, Word address);

// Lines that assemble back to the same bytes. Their comments give addresses, and what `map` knows.
std::string disassemble(std::span<const std::uint8_t> bytes, Word address, const LineMap& map = {});

}  // namespace trigsim::isa
