#pragma once

#include <type_traits>

#include "models/transputer/native/builder.hpp"

namespace trigsim::native {

// A value while a trace is recorded: what it is this time, and how to compute it the next.
// Its operations are those of arithmetic.hpp and real.hpp.
template <class T>
struct Symbolic {
  static constexpr Type type = std::is_same_v<T, Word>   ? Type::word
                               : std::is_same_v<T, Long> ? Type::long_word
                                                         : Type::real;

  Symbolic() = default;
  Symbolic(T constant) : value(constant) {}  // NOLINT(*-explicit-*): numbers mix with symbols
  Symbolic(T value, Builder* builder, Ref ref) : value(value), builder(builder), ref(ref) {}

  Long bits() const {
    if constexpr (type == Type::real) {
      return value.bits;
    } else {
      return value;
    }
  }

  Ref in(Builder& trace) const {
    return builder ? trace.resolve(ref) : trace.constant(type, bits());
  }

  T value{};
  Builder* builder = nullptr;  // null for a constant
  Ref ref = none;
};

using SymbolicWord = Symbolic<Word>;
using SymbolicLong = Symbolic<Long>;
using SymbolicReal = Symbolic<Real>;

template <class T, class X>
Symbolic<T> derive(Uop uop, T result, Symbolic<X> x) {
  Symbolic<T> symbol(result);
  if (x.builder == nullptr) return symbol;
  uop.type = symbol.type;
  uop.x = x.ref;
  return {result, x.builder, x.builder->compute(uop, symbol.bits())};
}

template <class T, class X>
Symbolic<T> derive(Uop uop, T result, Symbolic<X> x, Symbolic<X> y) {
  Builder* builder = x.builder != nullptr ? x.builder : y.builder;
  if (builder == nullptr) return result;
  uop.y = y.in(*builder);
  return derive(uop, result, Symbolic<X>(x.value, builder, x.in(*builder)));
}

#define TRIGSIM_OPERATOR(Operand, Result, symbol, ...)                                \
  inline Symbolic<Result> operator symbol(Symbolic<Operand> x, Symbolic<Operand> y) { \
    return derive<Result>({__VA_ARGS__}, x.value symbol y.value, x, y);               \
  }

TRIGSIM_OPERATOR(Word, Word, +, Code::add)
TRIGSIM_OPERATOR(Word, Word, -, Code::subtract)
TRIGSIM_OPERATOR(Word, Word, *, Code::multiply)
TRIGSIM_OPERATOR(Word, Word, &, Code::bit_and)
TRIGSIM_OPERATOR(Word, Word, |, Code::bit_or)
TRIGSIM_OPERATOR(Word, Word, ^, Code::bit_xor)
TRIGSIM_OPERATOR(Word, Word, <<, Code::shift_left)
TRIGSIM_OPERATOR(Word, Word, >>, Code::shift_right)
TRIGSIM_OPERATOR(Word, Word, ==, Code::equal)
TRIGSIM_OPERATOR(Word, Word, !=, .code = Code::equal, .negated = true)
TRIGSIM_OPERATOR(Word, Word, <, Code::below)
TRIGSIM_OPERATOR(Long, Long, +, Code::add)
TRIGSIM_OPERATOR(Long, Long, -, Code::subtract)
TRIGSIM_OPERATOR(Long, Long, *, Code::multiply)
TRIGSIM_OPERATOR(Long, Long, /, Code::divide)
TRIGSIM_OPERATOR(Long, Long, &, Code::bit_and)
TRIGSIM_OPERATOR(Long, Long, |, Code::bit_or)
TRIGSIM_OPERATOR(Long, Long, <<, Code::shift_left)
TRIGSIM_OPERATOR(Long, Long, >>, Code::shift_right)
#undef TRIGSIM_OPERATOR

inline SymbolicWord less_signed(SymbolicWord x, SymbolicWord y) {
  return derive<Word>({Code::less}, trigsim::less_signed(x.value, y.value), x, y);
}
inline SymbolicWord shift_right_signed(SymbolicWord x, SymbolicWord y) {
  return derive({Code::shift_right_signed}, trigsim::shift_right_signed(x.value, y.value), x, y);
}
inline SymbolicWord divide_signed(SymbolicWord x, SymbolicWord y) {
  return derive({Code::divide_signed}, trigsim::divide_signed(x.value, y.value), x, y);
}
inline SymbolicWord add_overflows(SymbolicWord x, SymbolicWord y) {
  return derive<Word>({Code::add_overflows}, trigsim::add_overflows(x.value, y.value), x, y);
}
inline SymbolicWord subtract_overflows(SymbolicWord x, SymbolicWord y) {
  const bool result = trigsim::subtract_overflows(x.value, y.value);
  return derive<Word>({Code::subtract_overflows}, result, x, y);
}
inline SymbolicWord multiply_overflows(SymbolicWord x, SymbolicWord y) {
  const bool result = trigsim::multiply_overflows(x.value, y.value);
  return derive<Word>({Code::multiply_overflows}, result, x, y);
}
inline SymbolicWord top_bit(SymbolicWord x) {
  return derive({Code::top_bit}, trigsim::top_bit(x.value), x);
}
inline SymbolicLong widen(SymbolicWord x) { return derive<Long>({Code::widen}, x.value, x); }
inline SymbolicWord low_word(SymbolicLong x) {
  return derive({Code::low_word}, trigsim::low_word(x.value), x);
}

inline SymbolicReal real_from_bits(SymbolicLong x) {
  return derive({Code::real_from_bits}, Real{x.value}, x);
}
inline SymbolicLong bits_of(SymbolicReal x) { return derive({Code::real_bits}, x.value.bits, x); }

inline Uop real_uop(Code code, Precision precision, std::int64_t constant = 0) {
  return {.code = code, .precision = precision, .constant = constant};
}
inline SymbolicReal calculate(RealOperation operation, Precision precision, SymbolicReal x,
                              SymbolicReal y) {
  return derive(real_uop(Code::real_calculate, precision, static_cast<int>(operation)),
                calculate(operation, precision, x.value, y.value), x, y);
}
inline SymbolicReal square_root(Precision precision, SymbolicReal x) {
  return derive(real_uop(Code::real_square_root, precision), square_root(precision, x.value), x);
}
inline SymbolicReal round_to_integer(Precision precision, SymbolicReal x, Word mode) {
  return derive(real_uop(Code::real_round, precision, mode),
                round_to_integer(precision, x.value, mode), x);
}
inline SymbolicReal change_precision(Precision from, SymbolicReal x) {
  return derive(real_uop(Code::real_change_precision, from), change_precision(from, x.value), x);
}
inline SymbolicReal real_from_integer(Precision precision, SymbolicLong x) {
  return derive(real_uop(Code::real_from_integer, precision), real_from_integer(precision, x.value),
                x);
}
inline SymbolicLong truncate_to_integer(Precision precision, SymbolicReal x) {
  return derive(real_uop(Code::real_to_integer, precision), truncate_to_integer(precision, x.value),
                x);
}
inline SymbolicWord real_greater(Precision precision, SymbolicReal x, SymbolicReal y) {
  return derive<Word>(real_uop(Code::real_greater, precision),
                      real_greater(precision, x.value, y.value), x, y);
}
inline SymbolicWord real_equal(Precision precision, SymbolicReal x, SymbolicReal y) {
  return derive<Word>(real_uop(Code::real_equal, precision),
                      real_equal(precision, x.value, y.value), x, y);
}

}  // namespace trigsim::native
