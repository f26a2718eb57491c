#pragma once

#include "models/transputer/instructions/stack.hpp"

// Single-word arithmetic, and the range checks.
namespace trigsim::instruction {

template <class M>
Value<M> checked_add(M& m, Value<M> left, Value<M> right) {
  error_if(m, add_overflows(left, right));
  return left + right;
}

template <class M>
void sub(M& m) {
  error_if(m, subtract_overflows(m.breg, m.areg));
  reduce(m, m.breg - m.areg);
}

template <class M>
void mul(M& m) {
  error_if(m, multiply_overflows(m.breg, m.areg));
  reduce(m, m.breg * m.areg);
}

template <class M>
void prod(M& m) {
  const bool shortens_negative = m.chip() == Chip::t800;
  const Value<M> multiplier = shortens_negative ? magnitude(m.areg) : m.areg;
  m.charge_for_data(top_bit(multiplier | 1) + (shortens_negative ? m.areg >> 31 : 0), 32);
  reduce(m, m.breg * m.areg);
}

template <class M>
bool quotient_overflows(M& m) {
  return m.test(m.areg == all_ones) && m.test(m.breg == min_int);
}

template <class M>
void div(M& m) {
  if (m.test(m.areg == 0) || quotient_overflows(m)) {
    m.stepped(set_error);
    return reduce(m, m.areg);
  }
  const Value<M> quotient = divide_signed(m.breg, m.areg);
  const Value<M> leftover = magnitude(m.breg) - (magnitude(quotient) | 1) * magnitude(m.areg);
  reduce(m, quotient);
  m.creg = leftover;
}

template <class M>
void rem(M& m) {
  if (m.test(m.areg == 0)) {
    m.stepped(set_error);
    return reduce(m, m.breg);
  }
  reduce(m, quotient_overflows(m) ? 0 : m.breg - divide_signed(m.breg, m.areg) * m.areg);
  m.creg = magnitude(m.areg);
}

// The chip shifts a place a cycle, however far it is asked to.
template <class M>
void shift(M& m, bool left) {
  if (m.test(m.areg < 32)) {
    m.charge_for_data(m.areg, 31);
    reduce(m, left ? m.breg << m.areg : m.breg >> m.areg);
  } else {
    m.charge_for_data(m.areg, all_ones);
    reduce(m, 0);
  }
}

template <class M>
void wcnt(M& m) {
  m.creg = m.breg;
  m.breg = m.areg & 3;
  m.areg = shift_right_signed(m.areg, 2);
}

// A is the sign bit of a part-word in B.
template <class M>
void xword(M& m) {
  const Value<M> negative = (m.breg & m.areg) != 0;
  reduce(m, m.breg | ((0 - negative) & (0 - m.areg)));
}

template <class M>
void cword(M& m) {
  error_if(m, m.areg + m.areg - 1 < m.breg + m.areg);
  pop(m);
}

template <class M>
void csub0(M& m) {
  error_if(m, (m.breg < m.areg) == 0);
  pop(m);
}

template <class M>
void ccnt1(M& m) {
  error_if(m, (m.breg - 1 < m.areg) == 0);
  pop(m);
}

}  // namespace trigsim::instruction
