#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "tests/models/transputer/rig.hpp"

// Each vector runs one instruction, at low priority and from on-chip memory. What it expects comes
// from the data sheet or from arithmetic, so nothing here may use the model's own constants.
namespace trigsim::test::vectors {

inline constexpr Word max_int = 0x7FFFFFFF;
inline constexpr Word nobody = 0x80000000;

inline constexpr Word w = 0x80000200;       // the workspace
inline constexpr Word self = w + 1;         // with the priority
inline constexpr Word queued = 0x80000280;  // the workspace of the only other ready process
inline constexpr Word other = 0x800002C0;   // room for a third
inline constexpr Word data = 0x80000300;
inline constexpr Word channel = 0x80000380;
inline constexpr Word next = 0x80000700;  // the address after the instruction

// What the registers hold where a vector gives no operand.
inline constexpr Word old_a = 0xAA;
inline constexpr Word old_b = 0xBB;
inline constexpr Word old_c = 0xCC;

using Stack = std::vector<std::int64_t>;                           // A, B, C
using Cells = std::vector<std::pair<std::int64_t, std::int64_t>>;  // address, word

struct Number {
  Number(float value) : bits(std::bit_cast<Word>(value)) {}
  Number(double value) : bits(std::bit_cast<Long>(value)), is_double(true) {}

  Long bits;
  bool is_double = false;
};

using Numbers = std::vector<Number>;  // FA, FB, FC

struct Details {
  std::optional<Chip> chip;  // if not both
  Cells given;
  Numbers fp_given;
  MachineCode setup;  // runs before the operands are loaded

  Cells left;
  Numbers fp_left;
  bool error = false;
  bool fp_error = false;
  Word iptr = next;
  Word wptr = w;
  bool yields = false;  // to the queued process, whose start the cycles then include
  std::function<bool(const State&)> holds;
};

struct Vector {
  MachineCode::Line instruction;
  Stack before;
  Stack after;  // as far as it is defined
  int cycles;   // as the data sheet lists them: typical, and without the prefixes
  Details details;
};

using Vectors = std::vector<Vector>;

inline Vectors only_on(Chip chip, Vectors vectors) {
  for (Vector& vector : vectors) vector.details.chip = chip;
  return vectors;
}

Vectors arithmetic();
Vectors long_arithmetic();
Vectors t800_integer();
Vectors addressing();
Vectors block_moves_2d();
Vectors control();
Vectors flags();
Vectors processes();
Vectors channels();
Vectors alternatives();
Vectors timers();
Vectors t414_real_support();
Vectors fp_transfers();
Vectors fp_arithmetic();
Vectors fp_tests();
Vectors fp_conversions();

}  // namespace trigsim::test::vectors
