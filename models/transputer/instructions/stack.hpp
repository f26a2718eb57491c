#pragma once

#include "models/transputer/arithmetic.hpp"
#include "models/transputer/core.hpp"
#include "models/transputer/costs.hpp"
#include "models/transputer/scheduler.hpp"

// Each instruction is written once, as a template over a machine `m`. On a Core it executes. On a
// Recorder it yields micro-operations, and each `m.test` or `m.known` becomes a guard.
// An instruction makes all its loads before its first store, or it is not translated.
//
// What is left in B and C matters, because `call` writes it to memory.
namespace trigsim::instruction {

using namespace isa::literals;
using namespace layout;

template <class M>
using Value = typename M::Value;

inline constexpr Word all_ones = ~Word{0};
inline constexpr Word word_mask = ~Word{3};

template <class M>
void push(M& m, Value<M> value) {
  m.creg = m.breg;
  m.breg = m.areg;
  m.areg = value;
}

template <class M>
Value<M> pop(M& m) {
  const Value<M> top = m.areg;
  m.areg = m.breg;
  m.breg = m.creg;
  return top;
}

// Replaces A and B.
template <class M>
void reduce(M& m, Value<M> result) {
  m.areg = result;
  m.breg = m.creg;
}

template <class M>
void error_if(M& m, Value<M> condition) {
  if (m.test(condition)) m.stepped(set_error);
}

template <class V>
V magnitude(V word) {
  const V sign = shift_right_signed(word, 31);
  return (word ^ sign) - sign;
}

template <class V>
auto join(V high, V low) {
  return widen(high) << Long{32} | widen(low);
}

template <class L>
auto high_word(L value) {
  return low_word(value >> Long{32});
}

}  // namespace trigsim::instruction
