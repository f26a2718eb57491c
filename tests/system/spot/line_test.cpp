#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <cmath>

#include "tests/system/spot/spot_run.hpp"

namespace trigsim::test {
namespace {

using Catch::Contains;

struct Rule {
  int states;
  int radius;
  std::uint64_t number;
  bool totalistic = false;

  std::string settings() const {
    return fmt::format(
        "automaton.states={} automaton.radius={} automaton.rule={} automaton.totalistic={} ",
        states, radius, number, totalistic);
  }

  Row next(const Row& row) const {
    Row result;
    for (int x = 0; x < std::ssize(row); ++x) {
      int index = 0;
      for (int near = x - radius; near <= x + radius; ++near) {
        index = index * (totalistic ? 1 : states) + row[(near + row.size()) % row.size()];
      }
      std::uint64_t digits = number;
      while (index-- > 0) digits /= states;
      result.push_back(static_cast<int>(digits % states));
    }
    return result;
  }
};

TEST_CASE("automata in one dimension equal the host's") {
  const Rule rule = GENERATE(Rule{2, 1, 30}, Rule{2, 1, 111}, Rule{2, 1, 2, true},
                             Rule{2, 2, 1436965290}, Rule{3, 1, 5790123456789},
                             Rule{3, 1, 1599, true}, Rule{4, 5, 1234567890123456789, true});
  for (const auto& [width, workers] : {std::pair(97, 1), {128, 2}, {23, 7}}) {
    const std::string settings =
        rule.settings() +
        fmt::format("automaton.width={} automaton.steps=35 spot.workers={}", width, workers);
    CAPTURE(settings);
    const Grid history = SpotRun("spot-line", settings).grid("history.csv");
    Grid expected{history.at(0)};
    while (expected.size() <= 35) expected.push_back(rule.next(expected.back()));
    CHECK((history == expected));
  }
}

TEST_CASE("rule 90 has dimension log2 3") {
  const SpotRun run("spot-line", "automaton.start=seed spot.workers=3");
  CHECK(run.result("dimension") == Approx(std::log2(3)));
  const SpotRun wrapped("spot-line", "automaton.start=seed spot.workers=3 automaton.width=256");
  CHECK(wrapped.result("dimension") == Approx(std::log2(3)));
}

TEST_CASE("entropies and difference patterns tell the four classes apart") {
  const auto run = [](int code) {
    return SpotRun("spot-line", Rule{2, 2, static_cast<std::uint64_t>(code), true}.settings() +
                                    "automaton.width=1000 automaton.steps=200 spot.workers=3");
  };
  const SpotRun uniform = run(4);
  CHECK(uniform.result("spatial_entropy") == 0);
  CHECK(uniform.result("difference_width") == 0);

  const SpotRun periodic = run(56);
  CHECK(periodic.result("spatial_entropy") > 0.2);
  CHECK(periodic.result("temporal_entropy") < 0.001);
  CHECK(periodic.result("difference_width") < 20);

  const SpotRun chaotic = run(10);
  CHECK(chaotic.result("spatial_entropy") > 0.8);
  CHECK(chaotic.result("temporal_entropy") > 0.7);
  const auto widths = chaotic.column("difference_width");
  CHECK(widths[200] > 200);
  CHECK(widths[200] == Approx(2 * widths[100]).epsilon(0.2));

  const SpotRun complex = run(52);
  CHECK(complex.result("temporal_entropy") > 0.01);
  CHECK(complex.result("temporal_entropy") < 0.5);
  CHECK(complex.result("difference_width") < widths[200] / 2);
}

TEST_CASE("a rule that does not exist or does not fit is refused") {
  CHECK_THAT(SpotRun("spot-line", "automaton.rule=256", 2).errors(), Contains("below 2^8"));
  CHECK_THAT(SpotRun("spot-line", "automaton.rule=B3/S23", 2).errors(), Contains("decimal digits"));
  CHECK_THAT(SpotRun("spot-line", "automaton.radius=12", 2).errors(), Contains("262144"));
}

}  // namespace
}  // namespace trigsim::test
