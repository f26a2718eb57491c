#include <catch2/catch.hpp>
#include <set>

#include "tests/occam/boot.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

// To the INMOS compiler, #USE names an object file, so it gets the text of our libraries instead.
std::string with_libraries_pasted(const std::string& name, std::set<std::string>& pasted) {
  if (!pasted.insert(name).second) return {};
  if (name == "hostio.inc") return "#INCLUDE \"hostio.inc\"\n";  // it has its own
  std::istringstream lines(test::read_text(test::source_folder() / "firmware/lib" / name));
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    const bool is_use = line.starts_with("#USE \"");
    text +=
        is_use ? with_libraries_pasted(line.substr(6, line.rfind('"') - 6), pasted) : line + '\n';
  }
  return text;
}

TEST_CASE("our boot files run on t4") {
  const fs::path t4 = test::outside_folder("TRIGSIM_CORPUS") / "bin/t4lnx64";
  const std::string chip = GENERATE("t414", "t800");
  const test::ScratchFolder folder;
  for (const char* name : {"integers.occ", "arrays.occ", "routines.occ", "reals.occ"}) {
    const fs::path source = test::source_folder() / "tests/occam/programs" / name;
    REQUIRE(test::trigsim({"compile", source, "-I", source.parent_path().parent_path(), "--cpu",
                           chip, "-o", "a.btl"},
                          folder.path())
                .status == 0);
    std::vector<std::string> command{t4, "-se", "-sb", "a.btl"};
    if (chip == "t800") command.insert(command.begin() + 1, "-s8");
    INFO(name << " on a " << chip);
    CHECK(test::run_program(command, folder.path()).out ==
          test::stated_output(test::read_text(source)));
  }
}

TEST_CASE("the INMOS compiler accepts the PROCs of the trigger's firmware") {
  const fs::path toolset = test::outside_folder("TRIGSIM_CORPUS") / "itools/d7205/d7205a.tar.gz";
  const test::ScratchFolder folder;
  REQUIRE(
      test::run_program({"tar", "xzf", toolset, "d7205/itools/oc.btl", "d7205/libs"}, folder.path())
          .status == 0);
  fs::copy(test::source_folder() / "firmware/apps/delphi", folder.path());
  std::set<std::string> pasted;
  folder.write("trigsim.lib", with_libraries_pasted("trigsim.lib", pasted));
  folder.write("all.occ",
               "VAL level3.segments IS TRUE :\n"
               "VAL level2.tracks IS 2 :\nVAL level2.merge IS TRUE :\nVAL level2.prescale IS 2 "
               ":\nVAL level2.timeout.us IS 30 :\n"
               "VAL level2.needs.contiguity IS TRUE :\nVAL level2.needs.neural IS TRUE :\nVAL "
               "level2.back.to.back IS TRUE :\n"
               "#INCLUDE \"trigsim.lib\"\n#INCLUDE \"controller.occ\"\n#INCLUDE "
               "\"master.occ\"\n#INCLUDE \"worker.occ\"\n");
  const test::ProgramRun run =
      test::trigsim({"boot", "d7205/itools/oc.btl", "--cpu", "t414", "--env", "ISEARCH=d7205/libs/",
                     "--env", "IBOARDSIZE=#200000", "--", "all.occ", "-t8", "-y"},
                    folder.path());
  INFO(run.out << run.err);
  CHECK(run.status == 0);
  CHECK(fs::exists(folder.path() / "all.tco"));
}

}  // namespace
}  // namespace trigsim
