#pragma once

#include "models/transputer/instructions/process.hpp"

// Jumps, calls and loops.
namespace trigsim::instruction {

template <class M>
void cj(M& m, Word offset) {
  if (m.test(m.areg != 0)) {
    pop(m);
    return;
  }
  m.charge(2);
  m.jump(m.next() + offset);
}

template <class M>
void call(M& m, Word offset) {
  m.wptr = m.wptr - 16;
  m.store(m.wptr + 12, m.creg);
  m.store(m.wptr + 8, m.breg);
  m.store(m.wptr + 4, m.areg);
  m.store(m.wptr, m.next());
  reduce(m, m.next());
  m.jump(m.next() + offset);
}

template <class M>
void ret(M& m) {
  m.jump(m.load(m.wptr));
  m.wptr = m.wptr + 16;
}

template <class M>
void gcall(M& m) {
  const Value<M> target = m.areg;
  m.areg = m.next();
  m.jump(target);
}

template <class M>
void gajw(M& m) {
  const Value<M> workspace = m.areg & word_mask;
  m.areg = m.wptr;
  m.wptr = workspace;
}

// B points at the loop's index and count; A is the distance back to its start.
template <class M>
void lend(M& m) {
  const Value<M> count = m.load(m.breg + 4);
  const bool again = m.test(less_signed(1, count));
  m.creg = again ? m.load(m.breg) + 1 : 0;
  m.store(m.breg + 4, count - 1);
  if (!again) return;
  m.store(m.breg, m.creg);
  m.charge(5);
  jump_or_yield(m, m.next() - m.areg);
}

}  // namespace trigsim::instruction
