#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cmath>
#include <cstring>
#include <numbers>

#include "models/base/random.hpp"
#include "tests/occam/boot.hpp"

// Holds the elementary functions against the host's in long double, which has 11 more bits.
namespace trigsim {
namespace {

using Exact = long double;

struct Function {
  const char* name;
  Exact (*exact)(Exact x, Exact y);
  double usual_size;    // of x
  double double_error;  // the bound in docs/libraries.md, in units of the last place
};

constexpr double single_error = 0.51;

// In the order of functions.occ.
constexpr std::array<Function, 14> functions{{
    {"EXP", [](Exact x, Exact) { return std::exp(x); }, 750, 1},
    {"ALOG", [](Exact x, Exact) { return std::log(x); }, 4, 0.51},
    {"ALOG10", [](Exact x, Exact) { return std::log10(x); }, 4, 0.51},
    {"POWER", [](Exact x, Exact y) { return std::pow(x, y); }, 4, 1.5},
    {"SIN", [](Exact x, Exact) { return std::sin(x); }, 100, 1},
    {"COS", [](Exact x, Exact) { return std::cos(x); }, 100, 1},
    {"TAN", [](Exact x, Exact) { return std::tan(x); }, 100, 2.5},
    {"ASIN", [](Exact x, Exact) { return std::asin(x); }, 1, 2.5},
    {"ACOS", [](Exact x, Exact) { return std::acos(x); }, 1, 2.5},
    {"ATAN", [](Exact x, Exact) { return std::atan(x); }, 10, 1.5},
    {"ATAN2", [](Exact x, Exact y) { return std::atan2(y, x); }, 10, 2},
    {"SINH", [](Exact x, Exact) { return std::sinh(x); }, 720, 2},
    {"COSH", [](Exact x, Exact) { return std::cosh(x); }, 720, 1.5},
    {"TANH", [](Exact x, Exact) { return std::tanh(x); }, 25, 2.5},
}};

struct Question {
  std::uint64_t function;
  std::array<double, 2> wide;
  std::array<float, 2> narrow;
};

struct Answer {
  double wide;
  float narrow;
};

template <class Real>
std::array<Real, 2> draw(const Function& function, RandomStream& random) {
  using Limits = std::numeric_limits<Real>;
  const auto anywhere = [&] {
    const int lowest = Limits::min_exponent - Limits::digits;
    return std::ldexp(random.uniform(-1, 1), lowest + random.below(Limits::max_exponent - lowest));
  };
  const double usual = random.uniform(-function.usual_size, function.usual_size);
  const std::array choices{usual,
                           std::ldexp(usual, -random.below(12)),
                           random.uniform(-2, 2),
                           anywhere(),
                           1 - std::ldexp(random.uniform(-1, 1), -random.below(Limits::digits)),
                           random.below(1 << random.below(30)) * std::numbers::pi / 2};
  const auto x = static_cast<Real>(choices[random.below(choices.size())]);
  // The last takes a power anywhere in the range of the type.
  const std::array partners{random.uniform(-10, 10), random.below(21) - 10.0, anywhere(),
                            random.uniform(-1, 1) * Limits::max_exponent / std::log2(std::abs(x))};
  return {x, static_cast<Real>(partners[random.below(partners.size())])};
}

std::vector<Question> questions(std::uint64_t number, int count) {
  std::vector<Question> all;
  const std::array special{0.0F, -0.0F, 1.0F, -1.0F, 0.5F, -3.0F, INFINITY, -INFINITY, NAN};
  for (const float x : special) {
    for (const float y : special) all.push_back({number, {x, y}, {x, y}});
  }
  RandomStream random(number, "arguments");
  while (count-- > 0) {
    all.push_back(
        {number, draw<double>(functions[number], random), draw<float>(functions[number], random)});
  }
  return all;
}

// In units of the last place. Zeros, infinities and NaNs are right or infinitely wrong.
template <class Real>
double error_of(Real got, Exact exact) {
  using Limits = std::numeric_limits<Real>;
  const auto rounded = static_cast<Real>(exact);
  if (std::isnan(exact) || std::isnan(got)) return std::isnan(exact) == std::isnan(got) ? 0 : 1e9;
  if (std::signbit(got) != std::signbit(exact)) return 1e9;
  if (std::isinf(rounded) || exact == 0) return got == rounded ? 0 : 1e9;
  const int exponent = std::max(std::ilogb(exact) + 1, Limits::min_exponent);
  return static_cast<double>(std::ldexp(std::abs(got - exact), Limits::digits - exponent));
}

std::vector<Answer> answers(const std::vector<Question>& asked, const std::string& chip) {
  std::string bytes(asked.size() * sizeof(Question), '\0');
  std::memcpy(bytes.data(), asked.data(), bytes.size());
  const test::ScratchFolder folder;
  folder.write("questions", bytes);
  const test::ProgramRun run = test::trigsim(
      {"boot", test::source_folder() / "tests/occam/libraries/functions.occ", "--cpu", chip},
      folder.path());
  std::vector<Answer> given(asked.size());
  INFO(run.err);
  REQUIRE(run.out.size() == given.size() * sizeof(Answer));
  std::memcpy(given.data(), run.out.data(), run.out.size());
  return given;
}

// Returns a line with the worst errors.
std::string check_function(std::size_t number, int count, const std::string& chip) {
  const Function& function = functions[number];
  const std::vector<Question> asked = questions(number, count);
  const std::vector<Answer> given = answers(asked, chip);
  double worst_single = 0;
  double worst_double = 0;
  for (std::size_t at = 0; at < asked.size(); ++at) {
    const auto check = [&](auto arguments, auto got, double bound, double& worst) {
      const auto [x, y] = arguments;
      // C makes one exception to the rule that a NaN gives a NaN.
      const bool is_exception = x == 1 && std::isnan(y) && function.name == std::string("POWER");
      const double error = error_of(got, is_exception ? NAN : function.exact(x, y));
      worst = std::max(worst, error);
      if (error > bound) {
        FAIL_CHECK(fmt::format("{} of {}, {} in {} bytes on a {} is {}, off by {}", function.name,
                               x, y, sizeof(got), chip, got, error));
      }
    };
    check(asked[at].wide, given[at].wide, function.double_error, worst_double);
    check(asked[at].narrow, given[at].narrow, single_error, worst_single);
  }
  return fmt::format("{} {:6} {:.3f} {:.3f}\n", chip, function.name, worst_single, worst_double);
}

TEST_CASE("elementary functions keep their error bounds on a T414") {
  check_function(GENERATE(range(std::size_t{0}, functions.size())), 150, "t414");
}

TEST_CASE("elementary functions keep their error bounds on a T800") {
  check_function(GENERATE(range(std::size_t{0}, functions.size())), 500, "t800");
}

TEST_CASE("the worst errors of the elementary functions", "[.accuracy]") {
  const std::string chip = GENERATE("t800", "t414");
  for (std::size_t number = 0; number < functions.size(); ++number)
    fmt::print("{}", check_function(number, 20'000, chip));
}

}  // namespace
}  // namespace trigsim
