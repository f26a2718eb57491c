#include <fmt/core.h>

#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <optional>

#include "models/base/random.hpp"
#include "tests/occam/boot.hpp"

// Holds the code for INT64 and the reals, in the FPU and in our library, against the host's.
namespace trigsim {
namespace {

constexpr std::size_t cases_each = 400;

template <class Number>
using Bits = std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>;

template <class Number>
std::string type_name() {
  return fmt::format("{}{}", std::is_integral_v<Number> ? "INT" : "REAL", 8 * sizeof(Number));
}

// Long runs of equal bits provoke carries and ties, and exponents crowd at the ends and the middle.
template <class Number>
Number draw(RandomStream& random) {
  using Unsigned = Bits<Number>;
  constexpr int width = 8 * sizeof(Number);
  auto bits = static_cast<Unsigned>(random());
  const Unsigned run = ~Unsigned{0} << random.below(width);
  if (random.chance(0.6)) bits = random.chance(0.5) ? bits & run : bits | ~run;
  if constexpr (std::is_integral_v<Number>) {
    return static_cast<Number>(bits) >> random.below(width);
  } else {
    using Limits = std::numeric_limits<Number>;
    const int kind = random.below(10);
    const int spread = kind < 4 ? 2 : Limits::digits + 12;
    const int centre = kind == 7   ? Limits::min_exponent
                       : kind == 8 ? Limits::max_exponent - spread
                                   : 0;
    const int exponent = kind == 9 ? random.below(2 * Limits::max_exponent) - Limits::max_exponent
                                   : centre + random.below(2 * spread) - spread;
    const Number mantissa =
        1 + static_cast<Number>(bits % (Unsigned{1} << (Limits::digits - 1))) * Limits::epsilon();
    return random.chance(0.02) ? 0
                               : std::ldexp(random.chance(0.5) ? mantissa : -mantissa, exponent);
  }
}

template <class Number>
std::string table(const std::string& name, const std::vector<Number>& values) {
  std::string text;
  for (const Number value : values)
    text +=
        fmt::format("{}#{:X}", text.empty() ? "" : ",\n    ", std::bit_cast<Bits<Number>>(value));
  return fmt::format("  VAL []INT{} {}.bits IS [{}] :\n  VAL []{} {} RETYPES {}.bits :\n",
                     8 * sizeof(Number), name, text, type_name<Number>(), name, name);
}

// `host` gives nothing for operands that are an error.
template <class Operand, class Result = Operand, class Host>
void agrees(const std::string& expression, Host host) {
  RandomStream random(1, expression);
  std::vector<Operand> left;
  std::vector<Operand> right;
  std::vector<Result> wanted;
  while (wanted.size() < cases_each) {
    const auto a = draw<Operand>(random);
    const auto b = random.chance(0.05) ? a : draw<Operand>(random);
    const std::optional<Result> result = host(a, b);
    if (!result || !std::isfinite(*result)) continue;
    left.push_back(a);
    right.push_back(b);
    wanted.push_back(*result);
  }
  const std::string source =
      "PROC test (CHAN OF BYTE keyboard, screen, error)\n  #INCLUDE \"show.inc\"\n" +
      table("left", left) + table("right", right) + table("wanted", wanted) +
      fmt::format(
          "  SEQ i = 0 FOR SIZE left\n    VAL a IS left[i] :\n    VAL b IS right[i] :\n    VAL "
          "INT{} bits RETYPES {} :\n"
          "    IF\n      bits = wanted.bits[i]\n        screen ! '.'\n      TRUE\n"
          "        show64 ([INT64 left.bits[i], INT64 right.bits[i], INT64 bits, INT64 "
          "wanted.bits[i]])\n:\n",
          8 * sizeof(Result), expression);
  for (const char* chip : {"t414", "t800"}) {
    const test::ProgramRun run = test::boot(source, chip);
    INFO(type_name<Operand>() << ' ' << expression << " on a " << chip << '\n' << run.err);
    CHECK(run.out == std::string(cases_each, '.'));
  }
}

template <class Integer, class Number>
std::optional<Integer> if_it_fits(Number value) {
  using Limits = std::numeric_limits<Integer>;
  const auto exact = static_cast<long double>(value);
  return exact >= Limits::min() && exact <= Limits::max()
             ? std::optional(static_cast<Integer>(value))
             : std::nullopt;
}

template <class Real, class Number>
Real truncated(Number value) {
  const auto nearest = static_cast<Real>(value);
  const bool overshoots = std::isfinite(nearest) && std::abs(static_cast<long double>(nearest)) >
                                                        std::abs(static_cast<long double>(value));
  return overshoots ? std::nextafter(nearest, Real{0}) : nearest;
}

TEMPLATE_TEST_CASE("real operators round as IEEE 754 says", "", float, double) {
  using Real = TestType;
  agrees<Real>("a + b", std::plus{});
  agrees<Real>("a - b", std::minus{});
  agrees<Real>("a * b", std::multiplies{});
  agrees<Real>("a / b", std::divides{});
  agrees<Real>("a REM b", [](Real a, Real b) { return std::remainder(a, b); });
  agrees<Real>(sizeof(Real) == 4 ? "SQRT (a)" : "DSQRT (a)",
               [](Real a, Real) { return std::sqrt(a); });
  agrees<Real, std::int32_t>("(INT32 (a > b)) - (INT32 (a <> b))",
                             [](Real a, Real b) { return int{a > b} - int{a != b}; });
}

TEMPLATE_TEST_CASE("conversions round or truncate", "", float, double) {
  using Real = TestType;
  using std::int32_t, std::int64_t;
  agrees<Real, int32_t>("INT32 ROUND a",
                        [](Real a, Real) { return if_it_fits<int32_t>(std::nearbyint(a)); });
  agrees<Real, int32_t>("INT32 TRUNC a",
                        [](Real a, Real) { return if_it_fits<int32_t>(std::trunc(a)); });
  agrees<Real, int64_t>("INT64 ROUND a",
                        [](Real a, Real) { return if_it_fits<int64_t>(std::nearbyint(a)); });
  agrees<int32_t, Real>(type_name<Real>() + " ROUND a",
                        [](int32_t a, int32_t) { return static_cast<Real>(a); });
  agrees<int32_t, Real>(type_name<Real>() + " TRUNC a",
                        [](int32_t a, int32_t) { return truncated<Real>(a); });
  agrees<int64_t, Real>(type_name<Real>() + " ROUND a",
                        [](int64_t a, int64_t) { return static_cast<Real>(a); });
  agrees<Real, double>("REAL64 a", [](Real a, Real) { return static_cast<double>(a); });
  agrees<Real, float>("REAL32 ROUND a", [](Real a, Real) { return static_cast<float>(a); });
  agrees<Real, float>("REAL32 TRUNC a", [](Real a, Real) { return truncated<float>(a); });
}

TEMPLATE_TEST_CASE("integer operators are exact", "", std::int32_t, std::int64_t) {
  using Integer = TestType;
  __extension__ using Wide = __int128;
  agrees<Integer>("a + b", [](Wide a, Wide b) { return if_it_fits<Integer>(a + b); });
  agrees<Integer>("a MINUS b", [](Wide a, Wide b) { return static_cast<Integer>(a - b); });
  agrees<Integer>("a * b", [](Wide a, Wide b) { return if_it_fits<Integer>(a * b); });
  agrees<Integer>("a TIMES b", [](Wide a, Wide b) { return static_cast<Integer>(a * b); });
  agrees<Integer>(
      "a / b", [](Wide a, Wide b) { return b == 0 ? std::nullopt : if_it_fits<Integer>(a / b); });
  agrees<Integer>(
      "a \\ b", [](Wide a, Wide b) { return b == 0 ? std::nullopt : if_it_fits<Integer>(a % b); });
  agrees<Integer>("((a / 64) * 16) + (b \\ 8)",
                  [](Integer a, Integer b) { return a / 64 * 16 + b % 8; });
  agrees<Integer, std::int32_t>("(INT32 (a > b)) - (INT32 (a <> b))",
                                [](Integer a, Integer b) { return int{a > b} - int{a != b}; });
}

}  // namespace
}  // namespace trigsim
