#include <catch2/catch.hpp>

#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

// Programs that the INMOS toolsets built, from a checkout of the t4 emulator. The hashes are those
// of t4's own output.
namespace trigsim::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using Words = std::vector<std::string>;

fs::path example(const fs::path& name) {
  return outside_folder("TRIGSIM_CORPUS") / "examples" / name;
}

std::string short_hash(const std::string& bytes) {
  return run_program({"sha256sum"}, {}, bytes).out.substr(0, 8);
}

TEST_CASE("INMOS programs print what they print on t4") {
  const auto [program, cpu, keys, hash, status] =
      GENERATE(table<std::string, std::string, std::string, std::string, int>({
          {"hello/hello.btl", "t414", "", "f87d5e6e", 0},
          {"chello/chello.b4h", "t414", "", "e54f3294", 13},
          {"knight.btl", "t414", "6\n1\n1\n", "ca0d8e30", 0},
          {"prime.btl", "t414", "10000\r\n", "c4dc5916", 0},
          {"sqrroots/sqrroots.b4h", "t414", "2.0\n9.0\n-1.0\n", "71d00e95", 0},
          {"sqrroots/sqrroots.b8h", "t800", "2.0\n9.0\n-1.0\n", "71d00e95", 0},
          {"savage/savage.b4h", "t414", "", "88a1d02c", 0},
          {"savage/savage.b8h", "t800", "", "88a1d02c", 0},
          {"savage/savageb.bbh", "t414", "", "b3e8d595", 0},
      }));
  const ProgramRun run = run_trigsim({"boot", example(program), "--cpu", cpu}, {}, keys);
  CAPTURE(program, run.err);
  CHECK(run.status == status);
  CHECK(short_hash(run.out) == hash);
}

TEST_CASE("INMOS benchmarks print their times") {
  const auto [program, options, line] = GENERATE(table<std::string, Words, std::string>({
      {"whetston/whetstonr.btl", {"--cpu", "t414", "--", "10"}, "KWhetstones at 10 interrupts"},
      {"whetston/whetstond.btl", {"--cpu", "t414", "--", "10"}, "KWhetstones at 10 interrupts"},
      {"whetston8/whetstonr.btl", {"--", "10"}, "KWhetstones at 10 interrupts"},
      {"whetston8/whetstond.btl", {"--", "10"}, "KWhetstones at 10 interrupts"},
      {"dhrystone/dhrystone.b8h", {}, "Dhrystone time for 500000 passes"},
      // Its average overflows an INT when an iteration takes over 10.7 us, as it does at 20 MHz.
      {"comstime/comstime.btl", {"--cpu", "t414", "--clock", "30MHz"}, "Ctx.Sw  ="},
  }));
  Words arguments{"boot", example(program)};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const ProgramRun run = run_trigsim(arguments);
  CAPTURE(program, run.err);
  CHECK(run.status == 0);
  CHECK_THAT(run.out, Contains(line));
}

TEST_CASE("rayshade draws the wine cup") {
  std::string scene = read_text(example("rayshade/winecup.ray"));
  const std::string size = "screen 300 450";
  scene.replace(scene.find(size), size.size(), "screen 20 30");
  const ScratchFolder folder;
  const Words arguments{"boot", example("rayshade/main.btl"), "--", "-F", "1", "-O", "w.bmp"};
  REQUIRE(run_trigsim(arguments, folder.path(), scene).status == 0);
  CHECK(short_hash(read_text(folder.path() / "w.bmp")) == "6a570376");
}

TEST_CASE("MINIX boots to a shell and lists a folder") {
  const fs::path demo = example("minix-demo");
  const ScratchFolder folder;  // it writes to its disk
  fs::copy(demo, folder.path());
  const ProgramRun run =
      run_trigsim({"boot", "boot.btl", "--cpu", "t414"}, folder.path(), "boot\nroot\nls\n");
  CHECK_THAT(run.out, Contains("Welcome to Transputer MINIX"));
  CHECK_THAT(run.out, Contains(".profile   bin        dev        etc        usr"));
  CHECK_THAT(run.err, Contains("input has ended"));
}

struct Rendering {
  ProgramRun run;
  std::string summary;
  bool is_reference_picture;
};

Rendering ray_trace(int nodes, int scene) {
  const fs::path root = example("transputer-raytracer");
  const std::string stem = root / "bin" / ("raytrace" + std::to_string(nodes));
  const ScratchFolder folder;
  const ProgramRun run =
      run_trigsim({"boot", stem + ".btl", "--network", stem + ".map", "--out", "run"},
                  folder.path(), std::to_string(scene) + "\n");
  const fs::path reference = root / "pic" / ("ray" + std::to_string(scene) + ".ppm");
  return {run, read_text(folder.path() / "run/summary.json"),
          run.status == 0 && read_text(folder.path() / "ray.ppm") == read_text(reference)};
}

TEST_CASE("the ray tracer draws its first three scenes") {
  CHECK(ray_trace(1, GENERATE(1, 2, 3)).is_reference_picture);
}

TEST_CASE("the ray tracer draws scene 4 on 1, 2 and 3 nodes, in the same cycles each time") {
  const int nodes = GENERATE(1, 2, 3);
  const Rendering first = ray_trace(nodes, 4);
  CAPTURE(nodes, first.run.err);
  CHECK(first.is_reference_picture);
  CHECK(ray_trace(nodes, 4).summary == first.summary);
}

// Whether it meets the circular wait of docs/boot.md depends on the last few cycles of its timing.
void check_large_ray_tracer(int nodes) {
  const Rendering first = ray_trace(nodes, 4);
  CHECK(ray_trace(nodes, 4).summary == first.summary);
  if (first.is_reference_picture) return;
  CHECK(first.run.status == 3);
  // A renderer offers its pixels, while its own throughPut offers it the next job.
  CHECK_THAT(first.run.err, Contains("deadlock") &&
                                Contains("waits to output to the channel at #8000051C") &&
                                Contains("waits to output to the channel at #80000524"));
}

TEST_CASE("the ray tracer on 16 nodes finishes, or meets its own circular wait") {
  check_large_ray_tracer(16);
}

TEST_CASE("the ray tracer on 64 nodes finishes, or meets its own circular wait") {
  check_large_ray_tracer(64);
}

TEST_CASE("the older ray tracer draws its picture on pipelines") {
  const std::string nodes = GENERATE("4", "18", "34");
  const ScratchFolder folder;
  const Words arguments{"boot", example("raytracer/raytrace" + nodes + ".btl"), "--network",
                        "pipeline:" + nodes};
  REQUIRE(run_trigsim(arguments, folder.path(), "4\n").status == 0);
  CHECK(short_hash(read_text(folder.path() / "ray.mtv")) == "51a0021f");
}

// Unpacks the toolsets, and runs their tools on a T414 to build the tests' own programs.
class Toolsets {
 public:
  Toolsets() {
    const fs::path archives = outside_folder("TRIGSIM_CORPUS") / "itools";
    for (const char* archive : {"d7205/d7205a.tar.gz", "d7214/d7214c.tar.gz"}) {
      REQUIRE(run_program({"tar", "xzf", archives / archive}, tools_.path()).status == 0);
    }
  }

  void run(const std::string& toolset, const std::string& tool, const Words& own) const {
    const fs::path home = tools_.path() / toolset;
    Words arguments{
        "boot",  home / "itools" / (tool + ".btl"),      "--cpu", "t414", "--allow", home,
        "--env", "ISEARCH=" + (home / "libs/").string(), "--"};
    arguments.insert(arguments.end(), own.begin(), own.end());
    const ProgramRun run = run_trigsim(arguments, work.path());
    CAPTURE(tool, run.out, run.err);
    REQUIRE(run.status == 0);
  }

  ScratchFolder work;

 private:
  ScratchFolder tools_;
};

TEST_CASE("the INMOS occam toolset builds a program that then runs") {
  const Toolsets tools;
  tools.work.write("sum.occ", R"(#INCLUDE "hostio.inc"
PROC sum (CHAN OF SP fs, ts, []INT memory)
  #USE "hostio.lib"
  INT total :
  SEQ
    total := 0
    SEQ i = 1 FOR 100
      total := total + i
    so.write.int (fs, ts, total, 0)
    so.exit (fs, ts, sps.success)
:
)");
  tools.run("d7205", "oc", {"sum.occ", "-t8", "-o", "sum.tco"});
  tools.run("d7205", "ilink",
            {"sum.tco", "hostio.lib", "convert.lib", "-f", "occam8.lnk", "-t8", "-o", "sum.lku"});
  tools.run("d7205", "icollect", {"sum.lku", "-t", "-o", "sum.btl"});
  CHECK(run_trigsim({"boot", "sum.btl"}, tools.work.path()).out == "5050");
}

TEST_CASE("the INMOS C toolset builds a program that then runs") {
  const Toolsets tools;
  tools.work.write("root.c", R"(#include <math.h>
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
  printf("%.6f\n", sqrt(atof(words[count - 1])));
  return 7;
}
)");
  tools.run("ictools", "icc", {"root.c", "-t8", "-o", "root.tco"});
  tools.run("ictools", "ilink", {"root.tco", "-f", "startup.lnk", "-t8", "-o", "root.lku"});
  tools.run("ictools", "icollect", {"root.lku", "-t", "-o", "root.btl"});
  const ProgramRun run = run_trigsim({"boot", "root.btl", "--", "2"}, tools.work.path());
  CHECK(run.out == "1.414214\n");
  CHECK(run.status == 7);
}

}  // namespace
}  // namespace trigsim::test
