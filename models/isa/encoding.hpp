#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/isa/instructions.hpp"

namespace trigsim::isa {

// Appends the shortest encoding. Only a direct instruction takes an operand; an `fpentry` row
// comes with the `ldc` that selects it.
void encode(std::vector<std::uint8_t>& code, Op op, std::int32_t operand = 0);

int encoded_length(Op op, std::int32_t operand = 0);

// An instruction with its prefixes folded in.
struct Decoded {
  Word operand = 0;
  Word length = 0;
  std::optional<Op> op;  // nothing for an unknown operation, or for prefixes without end
};

// No compiler pads an instruction this far; the limit ends the decoding of a sea of prefixes.
inline constexpr Word longest_instruction = 64;

// `byte_at(n)` gives the n-th byte from the instruction's start.
// Inlined, because returning the result through memory stalls the stepper.
template <class Fetch>
[[gnu::always_inline]] inline Decoded decode(Fetch byte_at) {
  Word operand = 0;
  Word length = 0;
  Op op{};
  do {
    const Word byte = byte_at(length++);
    // The direct instructions head the table, in the order of their codes.
    op = static_cast<Op>(byte >> 4);
    operand |= byte & 0xF;
    if (op != "pfix"_op && op != "nfix"_op) break;
    operand = (op == "nfix"_op ? ~operand : operand) << 4;
    if (length == longest_instruction) return {operand, length, std::nullopt};
  } while (true);
  return {operand, length, op == "opr"_op ? find(Kind::operation, operand) : op};
}

}  // namespace trigsim::isa
