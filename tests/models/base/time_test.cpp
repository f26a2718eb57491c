#include "models/base/time.hpp"

#include <catch2/catch.hpp>

namespace trigsim {

TEST_CASE("a clock without a whole period does not drift") {
  const Clock clock(megahertz(30));
  CHECK(clock.time_of(1) == Time{33'333});
  CHECK(clock.time_of(std::int64_t{30'000'000} * 3600) == 1h);
}

TEST_CASE("a cycle is found again from its start time") {
  const Clock clock(GENERATE(megahertz(20), megahertz(30), Frequency{17'500'000}));
  for (std::int64_t cycle = 0; cycle < 50; ++cycle) {
    CHECK(clock.cycle_at(clock.time_of(cycle)) == cycle);
    CHECK(clock.cycle_at(clock.time_of(cycle) + Time{1}) == cycle + 1);
  }
}

}  // namespace trigsim
