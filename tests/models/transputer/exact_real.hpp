#pragma once

#include <cstdint>

// IEEE arithmetic done on integers of any length, so that it owes nothing to the host's FPU.
// Operands are finite; a divisor is not zero, and a root's operand is positive.
namespace trigsim::test::exact {

enum class Mode : std::uint8_t { nearest, to_zero, up, down };

struct Format {
  int fraction_bits;
  int exponent_bits;
};

inline constexpr Format real32{23, 8};
inline constexpr Format real64{52, 11};

struct Result {
  std::uint64_t bits;
  bool overflow;
};

// An operation of one operand works on `left`.
struct Operands {
  Format format;
  Mode mode;
  std::uint64_t left;
  std::uint64_t right;
};

Result add(const Operands& operands);
Result subtract(const Operands& operands);
Result multiply(const Operands& operands);
Result divide(const Operands& operands);
Result remainder(const Operands& operands);
Result square_root(const Operands& operands);
Result round_to_whole(const Operands& operands);
Result narrow(const Operands& operands);
// From the signed integer in the low word.
Result from_integer(const Operands& operands);

}  // namespace trigsim::test::exact
