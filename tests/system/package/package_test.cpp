#include <catch2/catch.hpp>
#include <fstream>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"
#include "tests/support/vcd.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

struct Installation {
  // Packagers install in one place what will run in another.
  Installation() {
    succeed({"cmake", "--install", BUILD_FOLDER, "--prefix", folder.path() / "staged"});
    rename(folder.path() / "staged", prefix);
  }

  std::string succeed(const std::vector<std::string>& command) const {
    const auto run = test::run_program(command, folder.path());
    INFO(run.out.substr(0, 4000) + run.err);
    REQUIRE(run.status == 0);
    return run.out;
  }

  test::ScratchFolder folder;
  fs::path prefix = folder.path() / "prefix";
};

TEST_CASE_METHOD(Installation, "the package needs nothing from the checkout") {
  int includes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(prefix)) {
    INFO(entry.path());
    if (entry.path().extension() == ".cmake") {
      CHECK_THAT(test::read_text(entry),
                 !Contains(test::source_folder()) && !Contains(BUILD_FOLDER));
    }
    if (entry.path().extension() != ".hpp") continue;
    std::ifstream header(entry.path());
    for (std::string line; std::getline(header, line);) {
      if (!line.starts_with("#include \"")) continue;
      const auto start = line.find('"') + 1;
      CHECK(exists(prefix / "include/trigsim" / line.substr(start, line.rfind('"') - start)));
      ++includes;
    }
  }
  CHECK(includes > 100);
}

TEST_CASE_METHOD(Installation, "the example builds and runs against the installed package") {
  copy(prefix / "share/trigsim/examples/link-block", folder.path() / "mine");
  // Our Verilated models must link beside the user's, though each brings Verilator's library.
  folder.write("mine/ours.cpp",
               "#include \"sim/modules/contagion_automaton.hpp\"\n"
               "void use_our_rtl() { trigsim::ContagionAutomaton automaton; }\n");
  std::ofstream(folder.path() / "mine/CMakeLists.txt", std::ios::app)
      << "target_sources(link_block PRIVATE ours.cpp)\n";
  succeed({"cmake", "-S", "mine", "-B", "build", "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON",
           "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", "-DCMAKE_PREFIX_PATH=" + prefix.string()});
  succeed({"cmake", "--build", "build"});

  // F4 is the published check value of this CRC.
  CHECK(succeed({"build/link_block", "mine/crc.occ", "crc.vcd"}) == "CRC-8 of 123456789 is 244\n");
  const auto waves = test::parse_vcd(test::read_text(folder.path() / "crc.vcd"));
  CHECK(waves.at("node.link1.link_out_byte").bits_at(never) == '9');
  CHECK(waves.at("node.link1.link_in_byte").bits_at(never) == 0xF4);
}

}  // namespace
}  // namespace trigsim
