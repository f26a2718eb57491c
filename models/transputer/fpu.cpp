#include "models/transputer/fpu.hpp"

#include <array>
#include <cfenv>

namespace trigsim::fpu {
namespace {

struct Format {
  int fraction_bits;
  Long sign;
  Long infinity;

  Long magnitude(Real real) const { return real.bits & (sign - 1); }
  bool is_nan(Real real) const { return magnitude(real) > infinity; }
  bool is_infinite(Real real) const { return magnitude(real) == infinity; }
  bool is_finite(Real real) const { return magnitude(real) < infinity; }
  bool is_zero(Real real) const { return magnitude(real) == 0; }
  Real with_sign(Real real, Long signs) const { return {magnitude(real) | (signs & sign)}; }
};

constexpr Format format_of(Precision precision) {
  if (precision == Precision::real32) return {23, Long{1} << 31, Long{0xFF} << 23};
  return {52, Long{1} << 63, Long{0x7FF} << 52};
}

// Each cause has a NaN of its own, with one fraction bit set: this many places from the top.
enum class Cause : std::uint8_t {
  zero_by_zero = 1,
  infinity_by_infinity = 2,
  zero_times_infinity = 3,
  opposite_infinities = 4,
  negative_root = 5,
  narrowed_nan = 6,
  remainder_of_infinity = 9,
  remainder_by_zero = 10,
  no_quotient = 11,
};

Outcome invalid(const Format& format, Cause cause) {
  return {{format.infinity | Long{1} << (format.fraction_bits - static_cast<int>(cause))}, true};
}

// Of two NaNs, the one with the larger fraction wins.
Real surviving_nan(const Format& format, Real left, Real right) {
  return format.magnitude(left) >= format.magnitude(right) ? left : right;
}

// The volatile operands keep the compiler from moving the work out from under the mode.
template <class Compute>
Outcome in_mode(Word mode, Compute compute, Real left, Real right = {}) {
  static constexpr std::array host_modes{FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
  const volatile Long left_bits = left.bits;
  const volatile Long right_bits = right.bits;
  std::fesetround(host_modes[mode]);
  std::feclearexcept(FE_ALL_EXCEPT);
  const volatile Long result = compute(Real{left_bits}, Real{right_bits}).bits;
  const bool error = std::fetestexcept(FE_OVERFLOW | FE_DIVBYZERO) != 0;
  std::fesetround(FE_TONEAREST);
  return {{result}, error};
}

Cause cause_of_nan(RealOperation operation, const Format& format, Real left) {
  if (operation == RealOperation::multiply) return Cause::zero_times_infinity;
  if (operation != RealOperation::divide) return Cause::opposite_infinities;
  return format.is_zero(left) ? Cause::zero_by_zero : Cause::infinity_by_infinity;
}

}  // namespace

bool is_nan(Precision precision, Real real) { return format_of(precision).is_nan(real); }

Outcome calculate(RealOperation operation, Precision precision, Real left, Real right, Word mode) {
  const Format format = format_of(precision);
  left = format.with_sign(left, left.bits);
  if (format.is_nan(left) || format.is_nan(right)) {
    if (operation == RealOperation::subtract) right.bits ^= format.sign;
    const Real nan = surviving_nan(format, left, right);
    const bool scales = operation == RealOperation::multiply || operation == RealOperation::divide;
    return {scales ? format.with_sign(nan, left.bits ^ right.bits) : nan, true};
  }
  Outcome outcome = in_mode(
      mode, [&](Real x, Real y) { return calculate(operation, precision, x, y); }, left, right);
  if (format.is_nan(outcome.value)) return invalid(format, cause_of_nan(operation, format, left));
  outcome.error |= format.is_infinite(left) || format.is_infinite(right);
  return outcome;
}

Outcome square_root(Precision precision, Real real, Word mode) {
  const Format format = format_of(precision);
  if (format.is_nan(real)) return {real, true};
  if ((real.bits & format.sign) != 0 && !format.is_zero(real)) {
    return invalid(format, Cause::negative_root);
  }
  const auto root = [&](Real x, Real) { return square_root(precision, x); };
  return {in_mode(mode, root, real).value, format.is_infinite(real)};
}

Outcome change_precision(Precision from, Real real, Word mode) {
  const Format format = format_of(from);
  if (format.is_nan(real)) {
    if (from == Precision::real64)
      return invalid(format_of(Precision::real32), Cause::narrowed_nan);
    const Format wide = format_of(Precision::real64);
    const Long fraction = format.magnitude(real) << (wide.fraction_bits - format.fraction_bits);
    return {wide.with_sign({wide.infinity | fraction}, real.bits << 32), true};
  }
  Outcome outcome = in_mode(mode, [&](Real x, Real) { return change_precision(from, x); }, real);
  outcome.error |= format.is_infinite(real);
  return outcome;
}

Remainder remainder(Precision precision, Real left, Real right) {
  const Format format = format_of(precision);
  left = format.with_sign(left, left.bits);
  const Real no_quotient = invalid(format, Cause::no_quotient).value;
  if (format.is_nan(left) || format.is_nan(right)) {
    return {{surviving_nan(format, left, right), true}, no_quotient};
  }
  if (format.is_infinite(left)) return {invalid(format, Cause::remainder_of_infinity), no_quotient};
  if (format.is_zero(right)) return {invalid(format, Cause::remainder_by_zero), no_quotient};
  const auto divide = [&](auto x, auto y) {
    const auto rest = std::remainder(x, y);
    const Real quotient = to_real(std::nearbyint((x - rest) / y));
    return Remainder{{to_real(rest), format.is_infinite(right)},
                     format.with_sign(quotient, left.bits ^ right.bits)};
  };
  return with_host_type(precision, divide, left, right);
}

Real single_from_integer(Word integer, Word mode) {
  return change_precision(Precision::real64, to_real(static_cast<double>(as_signed(integer))), mode)
      .value;
}

std::int64_t rank(Precision precision, Real real) {
  const Format format = format_of(precision);
  const auto magnitude = static_cast<std::int64_t>(format.magnitude(real));
  return (real.bits & format.sign) != 0 ? -magnitude : magnitude;
}

Word low_integer_word(Precision precision, Real real) {
  if (!format_of(precision).is_finite(real)) return 0;
  const auto wrap = [](auto x) {
    return static_cast<std::int64_t>(std::fmod(std::floor(x), 0x1p32));
  };
  return static_cast<Word>(with_host_type(precision, wrap, real));
}

}  // namespace trigsim::fpu
