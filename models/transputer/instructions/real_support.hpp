#pragma once

#include "models/transputer/instructions/stack.hpp"

// The instructions that help a T414 to do single precision in software, and `fmul`.
namespace trigsim::instruction {

inline constexpr Word single_infinity = 0x7F800000;

// The fraction goes to the top of A, the exponent to B, and the class under the old B in C.
template <class M>
void unpacksn(M& m) {
  enum Class : std::uint8_t { zero, number, infinite, not_a_number };
  const Value<M> earlier = m.breg << 2;
  m.breg = m.areg >> 23 & 0xFF;
  m.areg = m.areg << 9 >> 1;
  Word kind = number;
  if (m.test(m.breg - 1 < 0xFE)) {
    m.areg = m.areg | min_int;
  } else if (m.test(m.breg != 0)) {
    kind = m.test(m.areg == 0) ? infinite : not_a_number;
  } else if (m.test(m.areg == 0)) {
    kind = zero;
  } else {
    m.breg = 1;
  }
  m.creg = earlier | kind;
}

// After `norm`: corrects the exponent in the workspace by C, and denormalises if need be.
template <class M>
void postnormsn(M& m) {
  const Value<M> exponent = m.load(m.wptr) - m.creg;
  if (m.test(less_signed(0, exponent))) {
    m.creg = m.test(exponent < 0xFF) ? exponent : 0xFF;
    return;
  }
  m.creg = 0;
  if (m.test(less_signed(exponent, -31))) {
    m.areg = m.breg = 0;
    return;
  }
  const auto shifted = join(m.breg, m.areg) >> widen(1 - exponent);
  m.areg = m.areg | low_word(shifted);
  m.breg = high_word(shifted);
}

// Packs the exponent in C with the fraction in B, rounded to nearest by its low byte and A.
template <class M>
void roundsn(M& m) {
  if (m.test(less_signed(0xFE, m.creg))) {
    m.areg = single_infinity;
    m.creg = m.breg << 1;
    return;
  }
  const Value<M> packed = m.creg << 23 | m.breg << 1 >> 9;
  const Value<M> breaks_tie = (m.areg | (m.breg & 0x7F) | (packed & 1)) != 0;
  m.areg = m.breg = packed + (m.breg >> 7 & breaks_tie);
  m.creg = m.creg >> 9;
}

// The product of two fractions of one, rounded to nearest. Rounding up takes five cycles more.
template <class M>
void fmul(M& m) {
  error_if(m, ((m.areg ^ min_int) | (m.breg ^ min_int)) == 0);
  const auto extend = [](Value<M> word) { return join(shift_right_signed(word, 31), word); };
  const auto product = extend(m.breg) * extend(m.areg);
  const auto odd = product >> Long{31} & Long{1};
  reduce(m, low_word((product + Long{0x3FFFFFFF} + odd) >> Long{31}));
  m.creg = low_word(product >> Long{31});
  m.charge_for_data((m.areg - m.creg) * 5, 5);
}

}  // namespace trigsim::instruction
