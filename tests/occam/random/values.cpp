#include "tests/occam/random/values.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <optional>

namespace trigsim::random_programs {
namespace {

Value checked(Type type, Value value) {
  if (type.is_real()) {
    require(std::isfinite(value));
    return value;
  }
  require(value >= type.lowest() && value <= type.highest());
  return static_cast<std::int64_t>(value);  // never -0
}

Value wrapped(Type type, std::uint64_t bits) {
  const Value modulus = std::ldexp(Value{1}, type.bits);
  const Value rest = std::fmod(static_cast<Value>(bits), modulus);
  return rest > type.highest() ? rest - modulus : rest;
}

std::optional<bool> compared(std::string_view op, Value a, Value b) {
  if (op == "=") return a == b;
  if (op == "<>") return a != b;
  if (op == "<") return a < b;
  if (op == "<=") return a <= b;
  if (op == ">") return a > b;
  if (op == ">=") return a >= b;
  return std::nullopt;
}

template <class Real>
Real on_reals(std::string_view op, Real a, Real b) {
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "*") return a * b;
  return op == "/" ? a / b : std::remainder(a, b);
}

Value on_bits(std::string_view op, Type type, std::uint64_t a, std::uint64_t b) {
  if (op == "PLUS") return wrapped(type, a + b);
  if (op == "MINUS") return wrapped(type, a - b);
  if (op == "TIMES") return wrapped(type, a * b);
  if (op == "AFTER") return wrapped(type, a - b) > 0;
  if (op == "/\\") return wrapped(type, a & b);
  if (op == "\\/") return wrapped(type, a | b);
  if (op == "><") return wrapped(type, a ^ b);
  require(b <= static_cast<std::uint64_t>(type.bits));
  if (b == 64) return 0;
  return wrapped(type, op == "<<" ? a << b : (a & UINT64_MAX >> (64 - type.bits)) >> b);
}

template <class Real>
Value rounded(Value value, bool truncates) {
  const auto nearest = static_cast<Real>(value);
  // Some of these are in range once truncated.
  if (truncates && std::isinf(nearest)) throw Fault{.is_certain = false};
  return truncates && std::abs(nearest) > std::abs(value) ? std::nextafter(nearest, Real{0})
                                                          : nearest;
}

}  // namespace

Value Type::lowest() const { return is_integer() ? -std::ldexp(Value{1}, bits - 1) : 0; }

Value Type::highest() const { return lowest() + (std::ldexp(Value{1}, bits) - 1); }

void require(bool holds) {
  if (!holds) throw Fault{};
}

Value operate(std::string_view op, Type type, Value a, Value b) {
  if (const std::optional<bool> truth = compared(op, a, b)) return *truth;
  if (type == real32) return checked(type, on_reals<float>(op, a, b));
  if (type == real64) return checked(type, on_reals<double>(op, a, b));
  // Only a result that is far out of range can be inexact.
  if (op == "+" || op == "-" || op == "*") return checked(type, on_reals(op, a, b));
  if (op != "/" && op != "REM") return on_bits(op, type, bits_of(type, a), bits_of(type, b));
  require(b != 0);
  if (a == type.lowest() && b == -1) throw Fault{.is_certain = op == "/"};
  return op == "/" ? bits_of(type, a) / bits_of(type, b) : bits_of(type, a) % bits_of(type, b);
}

Value convert(Type to, bool truncates, Value value) {
  if (to == real32) return checked(to, rounded<float>(value, truncates));
  if (to == real64) return checked(to, rounded<double>(value, truncates));
  return checked(to, truncates ? std::trunc(value) : std::nearbyint(value));
}

std::int64_t bits_of(Type type, Value value) {
  if (type == real32) return std::bit_cast<std::int32_t>(static_cast<float>(value));
  if (type == real64) return std::bit_cast<std::int64_t>(static_cast<double>(value));
  return static_cast<std::int64_t>(value);
}

std::string literal_text(Type type, Value value) {
  if (type == boolean) return value != 0 ? "TRUE" : "FALSE";
  if (type.is_integer() && value == type.lowest()) return fmt::format("(MOSTNEG {})", type.name);
  std::string text = type.is_real() ? fmt::format("{:.17E}", static_cast<double>(value))
                                    : std::to_string(bits_of(type, value));
  if (type != word) text += fmt::format("({})", type.name);
  return value < 0 ? '(' + text + ')' : text;
}

}  // namespace trigsim::random_programs
