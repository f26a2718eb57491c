#pragma once

#include "models/transputer/instructions/stack.hpp"

// The T800's floating-point stack, and moves between it and memory.
namespace trigsim::instruction {

template <class M>
using RealValue = typename decltype(M::fp)::value_type;

template <class M>
void fp_push(M& m, RealValue<M> value, Value<M> is_double) {
  m.fp = {value, m.fp[0], m.fp[1]};
  m.fp_is_double = {is_double, m.fp_is_double[0], m.fp_is_double[1]};
}

template <class M>
RealValue<M> fp_pop(M& m) {
  const RealValue<M> top = m.fp[0];
  m.fp = {m.fp[1], m.fp[2], m.fp[2]};
  m.fp_is_double = {m.fp_is_double[1], m.fp_is_double[2], m.fp_is_double[2]};
  return top;
}

// Replaces FA and FB with a result of FA's precision.
template <class M>
void fp_reduce(M& m, RealValue<M> result) {
  m.fp = {result, m.fp[2], m.fp[2]};
  m.fp_is_double = {m.fp_is_double[0], m.fp_is_double[2], m.fp_is_double[2]};
}

template <class M>
Precision precision_at(M& m, int depth) {
  return m.known(m.fp_is_double[depth]) != 0 ? Precision::real64 : Precision::real32;
}

// The word with the sign and the exponent.
template <class R>
auto top_word(Precision precision, R real) {
  return precision == Precision::real64 ? high_word(bits_of(real)) : low_word(bits_of(real));
}

// Whether the size of the number is less than two to the given power.
template <class M>
bool is_below_power(M& m, Precision precision, RealValue<M> real, Word power) {
  const Word limit = precision == Precision::real64 ? (1023 + power) << 21 : (127 + power) << 24;
  return m.test(top_word(precision, real) << 1 < limit);
}

template <class M>
bool is_finite(M& m, Precision precision, RealValue<M> real) {
  return is_below_power(m, precision, real, precision == Precision::real64 ? 1024 : 128);
}

template <class M>
void fp_load(M& m, Precision precision, Value<M> address) {
  if (precision == Precision::real32) return fp_push(m, real_from_bits(widen(m.load(address))), 0);
  const Value<M> low = m.load(address);
  fp_push(m, real_from_bits(join(m.load(address + 4), low)), 1);
}

template <class M>
void fp_load_indexed(M& m, Precision precision) {
  fp_load(m, precision, m.areg + (m.breg << (precision == Precision::real64 ? 3 : 2)));
  m.areg = m.breg = m.creg;
}

template <class M>
void fp_store(M& m, Precision precision) {
  const Value<M> address = pop(m);
  const auto bits = bits_of(fp_pop(m));
  m.store(address, low_word(bits));
  if (precision == Precision::real64) m.store(address + 4, high_word(bits));
}

}  // namespace trigsim::instruction
