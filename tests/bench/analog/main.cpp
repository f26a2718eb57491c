#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <vector>

#include "tests/bench/analog/benchmarks.hpp"

// Runs the parts named on the command line, or all of them.
int main(int argc, char* argv[]) {
  using namespace trigsim::test;
  const std::vector<std::string_view> asked(argv + 1, argv + argc);
  const auto wanted = [&](std::string_view name) {
    return asked.empty() || std::ranges::count(asked, name) > 0;
  };
  const std::vector<std::string_view> names{"solver",  "ngspice", "flaws",   "sparse",
                                            "trigger", "tours",   "networks"};
  if (!std::ranges::all_of(asked, [&](auto name) { return std::ranges::count(names, name) > 0; })) {
    fmt::print(stderr, "usage: analog_bench [{}]...\n", fmt::join(names, "|"));
    return 2;
  }

  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  bool met = true;
  if (wanted("solver") || wanted("ngspice")) met &= bench_solver(wanted("ngspice"));
  if (wanted("flaws")) met &= bench_agreement();
  if (wanted("sparse")) met &= bench_sparse();
  if (wanted("trigger")) met &= bench_trigger();
  if (wanted("tours")) met &= bench_tours();
  if (wanted("networks")) met &= bench_networks();
  if (!met) fmt::print("A target was missed.\n");
  return met ? 0 : 1;
}
