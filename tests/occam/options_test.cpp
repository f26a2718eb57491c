#include <catch2/catch.hpp>

#include "tests/occam/boot.hpp"

namespace trigsim {
namespace {

using Catch::Contains;

TEST_CASE("boot takes the compiler's options for a source, and refuses them for a boot file") {
  const test::ScratchFolder folder;
  folder.write("p.occ", R"(PROC p (CHAN OF BYTE keyboard, screen, error)
  #INCLUDE "show.inc"
  PAR
    STOP
    show ([items])
:
)");
  const std::string shared = test::source_folder() / "tests/occam";
  const auto boot = [&](const std::string& program, const std::string& mode) {
    return test::trigsim({"boot", program, "-I", shared, "-D", "items=7", "--error-mode", mode},
                         folder.path());
  };
  CHECK(boot("p.occ", "stop").out == "7\n");
  CHECK(boot("p.occ", "halt").out.empty());
  CHECK_THAT(boot("p.occ", "never").err, Contains("--error-mode"));
  folder.write("p.btl", "boot");
  CHECK_THAT(boot("p.btl", "stop").err, Contains("is for a source, not a boot file"));
}

}  // namespace
}  // namespace trigsim
