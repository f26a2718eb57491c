#include "tests/models/transputer/exact_real.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace trigsim::test::exact {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

// Quotients and roots get this many more bits, and a last one that says whether any were lost.
constexpr int guard_bits = 128;

// The number digits * 2^power.
struct Number {
  bool negative;
  Integer digits;
  int power;

  Integer scaled_to(int lower) const { return digits << (power - lower); }
  Integer signed_at(int lower) const { return negative ? -scaled_to(lower) : scaled_to(lower); }
};

int lowest_power(Format format) {
  return 2 - (1 << (format.exponent_bits - 1)) - format.fraction_bits;
}

std::uint64_t sign_bit(Format format) {
  return std::uint64_t{1} << (format.fraction_bits + format.exponent_bits);
}

Number unpack(Format format, std::uint64_t bits) {
  const std::uint64_t one = std::uint64_t{1} << format.fraction_bits;
  const auto exponent = static_cast<int>(bits % sign_bit(format) / one);
  return {(bits & sign_bit(format)) != 0, bits % one + (exponent > 0 ? one : 0),
          lowest_power(format) + std::max(exponent - 1, 0)};
}

bool rounds_away(Mode mode, bool negative) { return mode == (negative ? Mode::down : Mode::up); }

// The size of the number in whole units of 2^power.
Integer units_of(const Number& number, int power, Mode mode) {
  if (power <= number.power) return number.scaled_to(power);
  const Integer unit = Integer{1} << (power - number.power);
  const Integer whole = number.digits >> (power - number.power);
  const Integer rest = number.digits & (unit - 1);
  const bool grows = mode == Mode::nearest ? 2 * rest + (whole & 1) > unit
                                           : rest != 0 && rounds_away(mode, number.negative);
  return grows ? whole + 1 : whole;
}

Result pack(const Number& number, Format format, Mode mode) {
  const std::uint64_t sign = number.negative ? sign_bit(format) : 0;
  if (number.digits == 0) return {sign, false};
  const int top = static_cast<int>(msb(number.digits)) + number.power;
  const int power = std::max(top - format.fraction_bits, lowest_power(format));
  // The leading one adds to the exponent, and so does a carry out of the fraction.
  const Integer bits = (Integer{power - lowest_power(format)} << format.fraction_bits) +
                       units_of(number, power, mode);
  const std::uint64_t infinity = sign_bit(format) - (std::uint64_t{1} << format.fraction_bits);
  if (bits < infinity) return {sign | bits.convert_to<std::uint64_t>(), false};
  const bool infinite = mode == Mode::nearest || rounds_away(mode, number.negative);
  return {sign | (infinite ? infinity : infinity - 1), true};
}

std::pair<Number, Number> unpack(const Operands& operands) {
  return {unpack(operands.format, operands.left), unpack(operands.format, operands.right)};
}

Result pack(const Number& number, const Operands& operands) {
  return pack(number, operands.format, operands.mode);
}

}  // namespace

Result add(const Operands& operands) {
  const auto [x, y] = unpack(operands);
  const int power = std::min(x.power, y.power);
  const Integer sum = x.signed_at(power) + y.signed_at(power);
  const bool zero_sign = x.negative == y.negative ? x.negative : operands.mode == Mode::down;
  return pack({sum == 0 ? zero_sign : sum < 0, abs(sum), power}, operands);
}

Result subtract(const Operands& operands) {
  return add(
      {operands.format, operands.mode, operands.left, operands.right ^ sign_bit(operands.format)});
}

Result multiply(const Operands& operands) {
  const auto [x, y] = unpack(operands);
  return pack({x.negative != y.negative, x.digits * y.digits, x.power + y.power}, operands);
}

Result divide(const Operands& operands) {
  const auto [x, y] = unpack(operands);
  const Integer dividend = x.digits << guard_bits;
  const Integer digits = dividend / y.digits * 2 + (dividend % y.digits != 0 ? 1 : 0);
  return pack({x.negative != y.negative, digits, x.power - y.power - guard_bits - 1}, operands);
}

Result remainder(const Operands& operands) {
  const auto [x, y] = unpack(operands);
  const int power = std::min(x.power, y.power);
  const Integer divisor = y.scaled_to(power);
  const Integer rest = x.scaled_to(power) % divisor;
  const bool overshoots = 2 * rest + (x.scaled_to(power) / divisor & 1) > divisor;
  return pack({x.negative != overshoots, overshoots ? divisor - rest : rest, power}, operands);
}

Result square_root(const Operands& operands) {
  const Number x = unpack(operands).first;
  const int power = (x.power & ~1) - guard_bits;
  Integer rest;
  const Integer root = sqrt(x.scaled_to(power), rest);
  return pack({false, root * 2 + (rest != 0 ? 1 : 0), power / 2 - 1}, operands);
}

Result round_to_whole(const Operands& operands) {
  const Number x = unpack(operands).first;
  return pack({x.negative, units_of(x, 0, operands.mode), 0}, operands);
}

Result narrow(const Operands& operands) {
  return pack(unpack(operands).first, real32, operands.mode);
}

Result from_integer(const Operands& operands) {
  const Integer value = static_cast<std::int32_t>(operands.left);
  return pack({value < 0, abs(value), 0}, operands);
}

}  // namespace trigsim::test::exact
