#include <catch2/catch.hpp>
#include <iterator>
#include <numeric>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

namespace trigsim::test {

// docs/accuracy.md gives the source of the figure.
TEST_CASE("comstime takes within 5 % of a real T800's time") {
  const auto program = outside_folder("TRIGSIM_CORPUS") / "examples/comstime/comstime.btl";
  std::istringstream output(run_trigsim({"boot", program, "--cpu", "t800"}).out);
  // Each line is the ticks of 64 us for 20,000 loops. The program's own average overflows.
  const std::vector<double> ticks{std::istream_iterator<double>(output), {}};
  REQUIRE(ticks.size() == 10);
  const double nanoseconds = std::reduce(ticks.begin(), ticks.end()) * 64'000 / 200'000;
  CHECK(nanoseconds == Approx(15'049).epsilon(0.05));
}

}  // namespace trigsim::test
