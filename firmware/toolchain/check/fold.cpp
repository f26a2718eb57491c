#include "firmware/toolchain/check/fold.hpp"

#include <bit>
#include <cmath>
#include <cstdlib>

namespace trigsim::toolchain {
namespace {

using Result = std::optional<std::int64_t>;
__extension__ using Wide = __int128;

float as_real32(std::int64_t bits) { return std::bit_cast<float>(static_cast<std::int32_t>(bits)); }
double as_real64(std::int64_t bits) { return std::bit_cast<double>(bits); }

Result encode(float value) {
  return std::isfinite(value) ? Result(std::bit_cast<std::int32_t>(value)) : std::nullopt;
}

Result encode(double value) {
  return std::isfinite(value) ? Result(std::bit_cast<std::int64_t>(value)) : std::nullopt;
}

template <class Number>
Result within(const Type& type, Number value) {
  if (value < type.lowest() || value > type.highest()) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

template <class Real>
Result fold_reals(Operator op, Real a, Real b) {
  switch (op) {
    case Operator::add: return encode(a + b);
    case Operator::subtract: return encode(a - b);
    case Operator::multiply: return encode(a * b);
    case Operator::divide: return b == 0 ? std::nullopt : encode(a / b);
    case Operator::remainder: return encode(std::remainder(a, b));
    case Operator::equal: return a == b;
    default: return a > b;
  }
}

Result shift(Operator op, const Type& type, std::int64_t bits, std::int64_t places) {
  const int width = 8 * type.base_bytes();
  if (places < 0 || places > width) return std::nullopt;
  if (places == width) return 0;
  const std::uint64_t pattern = bits & (UINT64_MAX >> (64 - width));
  return wrap(type, op == Operator::shift_left ? pattern << places : pattern >> places);
}

template <class Real>
Result round_to(long double exact, bool truncates) {
  const auto nearest = static_cast<Real>(exact);
  const bool overshoots =
      truncates && std::isfinite(nearest) && std::abs(nearest) > std::abs(exact);
  return encode(overshoots ? std::nextafter(nearest, Real{0}) : nearest);
}

}  // namespace

std::int64_t wrap(const Type& type, std::int64_t bits) {
  if (type.kind <= Type::Kind::byte) return bits & 0xFF;
  const int unused = 64 - 8 * type.base_bytes();
  return bits << unused >> unused;
}

Result fold(Operator op, const Type& operands, std::int64_t a, std::int64_t b) {
  if (operands.is(Type::Kind::real32)) return fold_reals(op, as_real32(a), as_real32(b));
  if (operands.is(Type::Kind::real64)) return fold_reals(op, as_real64(a), as_real64(b));
  const Wide wide = a;
  switch (op) {
    case Operator::add: return within(operands, wide + b);
    case Operator::subtract: return within(operands, wide - b);
    case Operator::multiply: return within(operands, wide * b);
    case Operator::divide: return b == 0 ? std::nullopt : within(operands, wide / b);
    case Operator::remainder: return b == 0 ? std::nullopt : within(operands, wide % b);
    case Operator::plus: return wrap(operands, static_cast<std::int64_t>(wide + b));
    case Operator::minus: return wrap(operands, static_cast<std::int64_t>(wide - b));
    case Operator::times: return wrap(operands, static_cast<std::int64_t>(wide * b));
    case Operator::logical_and:
    case Operator::bit_and: return a & b;
    case Operator::logical_or:
    case Operator::bit_or: return a | b;
    case Operator::bit_xor: return a ^ b;
    case Operator::shift_left:
    case Operator::shift_right: return shift(op, operands, a, b);
    case Operator::equal: return a == b;
    case Operator::greater: return a > b;
  }
  return std::nullopt;
}

Result fold_conversion(const Type& from, const Type& to, bool truncates, std::int64_t bits) {
  // A long double holds every INT64 and every REAL64.
  long double exact = bits;
  if (from.is(Type::Kind::real32)) exact = as_real32(bits);
  if (from.is(Type::Kind::real64)) exact = as_real64(bits);
  if (to.is(Type::Kind::real32)) return round_to<float>(exact, truncates);
  if (to.is(Type::Kind::real64)) return round_to<double>(exact, truncates);
  return within(to, truncates ? std::trunc(exact) : std::nearbyint(exact));
}

Result real_literal(const Type& type, std::string_view digits) {
  const std::string text(digits);
  return type.is(Type::Kind::real32) ? encode(std::strtof(text.c_str(), nullptr))
                                     : encode(std::strtod(text.c_str(), nullptr));
}

bool is_finite(const Type& type, std::int64_t bits) {
  if (type.is(Type::Kind::real32)) return std::isfinite(as_real32(bits));
  return !type.is(Type::Kind::real64) || std::isfinite(as_real64(bits));
}

std::int64_t from_memory(const Type& type, std::string_view bytes) {
  std::int64_t bits = 0;
  for (int at = type.base_bytes() - 1; at >= 0; --at) bits = bits << 8 | (bytes[at] & 0xFF);
  return wrap(type, bits);
}

std::string to_memory(const Expr& constant) {
  if (constant.type->is_array()) return std::string(constant.data);
  std::string bytes;
  for (int at = 0; at < constant.type->base_bytes(); ++at) {
    bytes += static_cast<char>(constant.bits >> (8 * at));
  }
  return bytes;
}

}  // namespace trigsim::toolchain
