#pragma once

#include <bit>
#include <cstdint>

#include "models/isa/chip.hpp"

// The operations that instructions are written in, beside C++'s own on unsigned words.
// native/symbolic.hpp has the same for values that are not known yet.
namespace trigsim {

using Long = std::uint64_t;

constexpr std::int32_t as_signed(Word word) { return static_cast<std::int32_t>(word); }

constexpr bool less_signed(Word left, Word right) { return as_signed(left) < as_signed(right); }
constexpr Word shift_right_signed(Word word, Word places) { return as_signed(word) >> places; }
constexpr Word divide_signed(Word left, Word right) { return as_signed(left) / as_signed(right); }

constexpr bool add_overflows(Word left, Word right) {
  std::int32_t result = 0;
  return __builtin_add_overflow(as_signed(left), as_signed(right), &result);
}

constexpr bool subtract_overflows(Word left, Word right) {
  std::int32_t result = 0;
  return __builtin_sub_overflow(as_signed(left), as_signed(right), &result);
}

constexpr bool multiply_overflows(Word left, Word right) {
  std::int32_t result = 0;
  return __builtin_mul_overflow(as_signed(left), as_signed(right), &result);
}

// The index of the highest set bit of a word that is not zero.
constexpr Word top_bit(Word word) { return 31 - std::countl_zero(word); }

constexpr Long widen(Word word) { return word; }
constexpr Word low_word(Long value) { return static_cast<Word>(value); }

}  // namespace trigsim
