#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/occam/boot.hpp"

namespace trigsim {
namespace {

// TRIGSIM_CGTESTS names tests/cgtests in a checkout of concurrency/kroc. Its build would make the
// first of the two files written here, and the second says which machine code test 19 should run.
void passes_from(int first, int last) {
  const test::ScratchFolder folder;
  std::filesystem::copy(test::outside_folder("TRIGSIM_CGTESTS"), folder.path());
  folder.write("cglib.module", "#INCLUDE \"cglib.occ\"\n");
  folder.write("config.inc", test::read_text(folder.path() / "config.inc") +
                                 "VAL HOST.CPU IS HOST.CPU.TRANSPUTER :\n");
  for (int number = first; number <= last; ++number) {
    for (const char* chip : {"t414", "t800"}) {
      const test::ProgramRun run = test::trigsim(
          {"boot", fmt::format("cgtest{:02}.occ", number), "--cpu", chip}, folder.path());
      INFO("cgtest " << number << " on a " << chip << '\n' << run.err);
      CHECK_THAT(run.out, Catch::Contains("^^^ Passed"));
    }
  }
}

TEST_CASE("cgtests 00 to 13 pass") { passes_from(0, 13); }
TEST_CASE("cgtests 14 to 27 pass") { passes_from(14, 27); }

}  // namespace
}  // namespace trigsim
