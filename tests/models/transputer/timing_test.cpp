#include <catch2/catch.hpp>

#include "tests/models/transputer/rig.hpp"

// Timing beyond the sum of the data sheet's cycles. docs/accuracy.md has the rules and sources.
namespace trigsim::test {
namespace {

MachineCode repeated(const MachineCode& code, int count) {
  MachineCode all;
  while (count-- > 0) all += code;
  return all;
}

// What one more copy costs in a long run of them.
double cycles_each(const MachineCode& code, const Rig::Options& options = {}) {
  const auto cycles = [&](int count) { return Rig(repeated(code, count), options).finish(); };
  return static_cast<double>(cycles(32) - cycles(16)) / 16;
}

}  // namespace

TEST_CASE("ispy's clock probe takes the 1010 cycles that 126 real chips averaged") {
  const Chip chip = GENERATE(Chip::t414, Chip::t800);
  const int alignment = GENERATE(range(4, 8));
  Rig rig(repeated({{"ldc"_op, 0}}, alignment) +
              MachineCode{"ldtimer"_op, {"stl"_op, 3}, {"ldc"_op, 1000}, "shl"_op},
          chip);
  rig.run_to_offset(alignment);
  CHECK(rig.finish() == 1010);
}

TEST_CASE("Bizouarn's loop gets faster with padding, as on his T414") {
  const auto [padding, measured_us, fitted_cycles] = GENERATE(table<int, double, int>(
      {{0, 16832, 33}, {1, 15872, 32}, {2, 14848, 29}, {3, 16320, 32}, {4, 18880, 37}}));
  const MachineCode loop =
      repeated({{"ldc"_op, 0}}, padding) +
      MachineCode{{"ldl"_op, 1}, {"adc"_op, -1}, {"stl"_op, 1}, {"ldl"_op, 1}, {"eqc"_op, 0}};
  constexpr Word wptr = Rig::external + 0x100;
  Rig rig(
      loop.looped("cj"_op),
      {.config = {.chip = Chip::t414, .memory_cycles = 4}, .code = Rig::external, .wptr = wptr});
  rig.processor.memory().set_word(wptr + 4, 10'000);
  const auto cycles = static_cast<double>(rig.finish());
  CHECK(cycles / 20 == Approx(measured_us).epsilon(0.025));
  CHECK(cycles / 10'000 == Approx(fitted_cycles).margin(0.01));
}

TEST_CASE("each word of external data costs the memory's further cycles") {
  const int length = GENERATE(3, 4, 6);
  const Rig::Options options{.config = {.memory_cycles = length}, .wptr = Rig::external};
  CHECK(cycles_each({{"ldl"_op, 1}}, options) == 2 + (length - 1));
  CHECK(cycles_each({{"ldc"_op, 0}, {"stl"_op, 1}}, options) == 2 + (length - 1));
  CHECK(cycles_each({{"ldlp"_op, 0}, "fpldnldb"_op}, options) == 5 + 2 * (length - 1));
}

TEST_CASE("external code runs at the speed of its fetches, unless long instructions hide them") {
  const Rig::Options options{.config = {.memory_cycles = 6}, .code = Rig::external};
  CHECK(cycles_each({"rev"_op}, options) == 6.0 / 4);
  CHECK(cycles_each({"wsub"_op}, options) == 2);
}

TEST_CASE("the on-chip memory ends at 2 KiB on a T414 and at 4 KiB on a T800") {
  const auto [chip, end] = GENERATE(table<Chip, Word>({{Chip::t414, 0x800}, {Chip::t800, 0x1000}}));
  const Rig::Options options{.config = {.chip = chip}, .wptr = min_int + end - 4};
  CHECK(cycles_each({{"ldl"_op, 0}}, options) == 2);
  CHECK(cycles_each({{"ldl"_op, 1}}, options) == 4);
}

TEST_CASE("integer work hides under the FPU's, and the next FPU instruction waits") {
  const MachineCode multiply{"fpldzerodb"_op, "fpldzerodb"_op, "fpmul"_op};
  const auto with_work = [&](int cycles) {
    return cycles_each(multiply + repeated({"rev"_op}, cycles));
  };
  // Three prefixes, two loads and the multiplication. The first prefix hides too.
  constexpr int alone = 3 + 2 * 2 + 18 - 1;
  CHECK(with_work(0) == alone);
  CHECK(with_work(16) == alone);
  CHECK(with_work(21) == alone + 5);
}

}  // namespace trigsim::test
