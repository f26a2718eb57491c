#pragma once

#include <cstdint>
#include <vector>

#include "models/transputer/state.hpp"

// A trace is one path through the guest's code as micro-operations, with a guard wherever the
// path could have gone otherwise. It is all that a back end knows of the transputer.
namespace trigsim::native {

// Where execution stands: Iptr, and all else that a trace's timing was worked out from.
class Key {
 public:
  // When the guard of a trace's first instruction fails, the next variant is tried.
  static constexpr int variants = 8;

  Key() = default;
  explicit Key(std::uint64_t bits) : bits_(bits) {}
  explicit Key(const State& state)
      : bits_(state.iptr | Long{state.pipeline.words} << 32 |
              Long{state.pipeline.fetch_left} << 40 | Long{state.pipeline.fpu_left} << 48 |
              (state.descheduled ? descheduled_bit : 0) | valid_bit) {}

  void restore(State& state) const {
    state.iptr = iptr();
    state.pipeline = {static_cast<std::uint8_t>(bits_ >> 32),
                      static_cast<std::uint8_t>(bits_ >> 40),
                      static_cast<std::uint8_t>(bits_ >> 48)};
    state.descheduled = (bits_ & descheduled_bit) != 0;
  }

  Word iptr() const { return low_word(bits_); }
  Key without_iptr() const { return Key(bits_ ^ iptr()); }
  Key next_variant() const { return Key(bits_ + (Long{1} << variant_shift)); }
  // A key that no trace has: the stepper must take the next step.
  Key for_stepper() const { return Key(bits_ | Long{variants} << variant_shift); }
  bool is_for_stepper() const { return bits_ >> variant_shift >= variants; }

  std::uint64_t bits() const { return bits_; }
  bool operator==(const Key&) const = default;

 private:
  static constexpr Long descheduled_bit = Long{1} << 56;
  static constexpr Long valid_bit = Long{1} << 57;  // so that zeroed memory holds no key
  static constexpr int variant_shift = 58;

  std::uint64_t bits_ = 0;
};

// A micro-operation's index in its trace, which also stands for its result.
using Ref = std::int16_t;
inline constexpr Ref none = -1;
// Every trace opens with Wptr at its start.
inline constexpr Ref wptr_ref = 0;

enum class Type : std::uint8_t { word, long_word, real };

enum class Code : std::uint8_t {
  constant,
  workspace,  // Wptr at the trace's start, plus `constant`
  initial,    // the register at byte `constant` of Registers, at the trace's start

  add,
  subtract,
  multiply,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_signed,
  divide,
  divide_signed,
  top_bit,
  widen,
  low_word,

  real_from_bits,
  real_bits,
  real_calculate,  // `constant` is the RealOperation
  real_square_root,
  real_round,  // `constant` is the rounding mode
  real_change_precision,
  real_from_integer,
  real_to_integer,

  // The place in Memory::bytes() is `constant`, plus `x` if there is one. `x` counts bytes for a
  // byte, and otherwise words; with `in_workspace`, Wptr's own place is added.
  load_word,
  load_byte,
  store_word,
  store_byte,
  copy,    // `constant` bytes to the byte at `x` from that at `y`, with no overlap
  charge,  // `x` cycles

  // Conditions give 0 or 1, or as guards leave the trace unless they hold.
  equal,
  below,
  less,
  add_overflows,
  subtract_overflows,
  multiply_overflows,
  real_greater,
  real_equal,
  writable,  // of `words` words from a word's place
};

constexpr bool is_condition(Code code) { return code >= Code::equal; }

struct Uop {
  Code code = Code::constant;
  Type type = Type::word;  // of the result
  Precision precision = Precision::real32;
  bool negated = false;       // of a condition
  bool in_workspace = false;  // of a place
  std::uint8_t words = 1;     // 1, 2, 4 or 8
  Ref x = none;
  Ref y = none;
  std::int64_t constant = 0;
  std::int16_t exit = none;  // of a guard

  bool has_effect() const {
    return exit != none || code == Code::store_word || code == Code::store_byte ||
           code == Code::copy || code == Code::charge;
  }
  bool operator==(const Uop&) const = default;
};

struct Exit {
  RegisterFile<Ref, Ref> registers;
  int cycles = 0;  // since the trace's start, without those of `charge`
  int instructions = 0;
  Key key;
  Ref iptr = none;  // if it is known only at run time; the key then has none

  bool operator==(const Exit&) const = default;
};

struct Trace {
  Key key;
  std::vector<Uop> uops;
  std::vector<Exit> exits;  // the last is the trace's end
  int most_cycles = 0;
  // The words of memory at which Wptr may stand, for the workspace to be as fast as it was.
  std::int64_t first_workspace = 0;
  std::int64_t last_workspace = 0;

  Ref size() const { return static_cast<Ref>(uops.size()); }
};

inline constexpr std::int64_t highest_workspace = (std::int64_t{1} << 30) - 1;

}  // namespace trigsim::native
