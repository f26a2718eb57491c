#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "models/transputer/arithmetic.hpp"

// The floating-point operations that instructions are written in. Like those of arithmetic.hpp,
// each has a symbolic twin. They round to nearest unless they take a mode.
namespace trigsim {

// The bits of an IEEE number. A single takes the low half and leaves the high half clear.
struct Real {
  Long bits = 0;
  bool operator==(const Real&) const = default;
};

enum class Precision : std::uint8_t { real32, real64 };

namespace rounding {
inline constexpr Word nearest = 0;
inline constexpr Word down = 1;
inline constexpr Word up = 2;
inline constexpr Word to_zero = 3;
}  // namespace rounding

constexpr Real real_from_bits(Long bits) { return {bits}; }
constexpr Long bits_of(Real real) { return real.bits; }

constexpr Real to_real(float number) { return {std::bit_cast<Word>(number)}; }
constexpr Real to_real(double number) { return {std::bit_cast<Long>(number)}; }

// Calls `compute` with the reals as floats or as doubles.
template <class Compute, class... Reals>
constexpr auto with_host_type(Precision precision, Compute compute, Reals... reals) {
  if (precision == Precision::real64) return compute(std::bit_cast<double>(reals.bits)...);
  return compute(std::bit_cast<float>(low_word(reals.bits))...);
}

enum class RealOperation : std::uint8_t { add, subtract, multiply, divide };

inline Real calculate(RealOperation operation, Precision precision, Real left, Real right) {
  const auto compute = [operation](auto x, auto y) {
    switch (operation) {
      case RealOperation::add: return to_real(x + y);
      case RealOperation::subtract: return to_real(x - y);
      case RealOperation::multiply: return to_real(x * y);
      default: return to_real(x / y);
    }
  };
  return with_host_type(precision, compute, left, right);
}

inline Real square_root(Precision precision, Real real) {
  return with_host_type(precision, [](auto x) { return to_real(std::sqrt(x)); }, real);
}

inline Real round_to_integer(Precision precision, Real real, Word mode) {
  const auto compute = [mode](auto x) {
    switch (mode) {
      case rounding::down: return to_real(std::floor(x));
      case rounding::up: return to_real(std::ceil(x));
      case rounding::to_zero: return to_real(std::trunc(x));
      default: return to_real(std::nearbyint(x));
    }
  };
  return with_host_type(precision, compute, real);
}

inline Real change_precision(Precision from, Real real) {
  if (from == Precision::real64)
    return to_real(static_cast<float>(std::bit_cast<double>(real.bits)));
  return to_real(static_cast<double>(std::bit_cast<float>(low_word(real.bits))));
}

inline Real real_from_integer(Precision precision, Long integer) {
  const auto number = static_cast<std::int64_t>(integer);
  return precision == Precision::real64 ? to_real(static_cast<double>(number))
                                        : to_real(static_cast<float>(number));
}

// For a number that fits 64 bits.
inline Long truncate_to_integer(Precision precision, Real real) {
  return with_host_type(precision, [](auto x) { return static_cast<std::int64_t>(x); }, real);
}

inline bool real_greater(Precision precision, Real left, Real right) {
  return with_host_type(precision, [](auto x, auto y) { return x > y; }, left, right);
}

// For numbers, not NaNs.
inline bool real_equal(Precision precision, Real left, Real right) {
  return with_host_type(precision, [](auto x, auto y) { return x == y; }, left, right);
}

}  // namespace trigsim
