#pragma once

#include "models/transputer/instructions/stack.hpp"

// Double-word arithmetic. A result leaves its low word in A and its high word in B.
namespace trigsim::instruction {

template <class M, class L>
void set_long(M& m, L value) {
  m.areg = low_word(value);
  m.breg = high_word(value);
}

template <class M>
void ladd(M& m) {
  const Value<M> sum = m.breg + m.areg + (m.creg & 1);
  error_if(m, less_signed((m.breg ^ sum) & (m.areg ^ sum), 0));
  m.areg = sum;
}

template <class M>
void lsub(M& m) {
  const Value<M> difference = m.breg - m.areg - (m.creg & 1);
  error_if(m, less_signed((m.breg ^ m.areg) & (m.breg ^ difference), 0));
  m.areg = difference;
}

template <class M>
void lsum(M& m) {
  set_long(m, widen(m.breg) + widen(m.areg) + widen(m.creg & 1));
}

template <class M>
void ldiff(M& m) {
  set_long(m, widen(m.breg) - widen(m.areg) - widen(m.creg & 1));
  m.breg = m.breg & 1;
}

template <class M>
void lmul(M& m) {
  set_long(m, widen(m.breg) * widen(m.areg) + widen(m.creg));
  m.creg = m.breg;
}

template <class M>
void ldiv(M& m) {
  if (!m.test(m.creg < m.areg)) {
    m.stepped(set_error);
    pop(m);
    return;
  }
  const Value<M> quotient = low_word(join(m.creg, m.breg) / widen(m.areg));
  m.breg = m.breg - quotient * m.areg;
  m.areg = quotient;
  m.creg = m.breg;
}

// The chip moves a whole word in one cycle, and then a place a cycle.
template <class M>
void long_shift(M& m, bool left) {
  const Value<M> places = m.areg;
  if (m.test(places < 64)) {
    m.charge_for_data((places & 31) + (places >> 5), 32);
    const auto value = join(m.creg, m.breg);
    set_long(m, left ? value << widen(places) : value >> widen(places));
  } else {
    m.charge_for_data(places - 31, all_ones);
    m.areg = m.breg = 0;
  }
  m.creg = m.breg;
}

template <class M>
void norm(M& m) {
  const bool whole_word = m.test(m.breg == 0);
  if (whole_word && m.test(m.areg == 0)) {
    m.creg = 64;
    return;
  }
  const Value<M> places = 31 - top_bit(whole_word ? m.areg : m.breg);
  m.charge(whole_word ? 3 : 2);
  m.charge_for_data(places, 31);
  m.creg = places + (whole_word ? 32 : 0);
  set_long(m, join(m.breg, m.areg) << widen(m.creg));
}

template <class M>
void xdble(M& m) {
  m.creg = m.breg;
  m.breg = shift_right_signed(m.areg, 31);
}

template <class M>
void csngl(M& m) {
  error_if(m, m.breg != shift_right_signed(m.areg, 31));
  m.breg = m.creg;
}

}  // namespace trigsim::instruction
