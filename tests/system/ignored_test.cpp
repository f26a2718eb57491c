#include <catch2/catch.hpp>

#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

namespace trigsim::test {
namespace {

using Catch::Contains;

std::string output_of(const ScratchFolder& folder, std::vector<std::string> options) {
  options.insert(options.begin(), {"run", "contiguity", "--out", "out", "--overwrite"});
  const ProgramRun run = run_trigsim(options, folder.path());
  REQUIRE(run.status == 0);
  return run.out;
}

TEST_CASE("a scan says that the varied setting has no effect") {
  const auto scan = [](const std::string& source) {
    const ScratchFolder folder;
    return run_trigsim({"scan", "contiguity", "--set", "events.count=2", "--set", source, "--vary",
                        "events.pt=0.5GeV,3GeV"},
                       folder.path())
        .err;
  };
  CHECK_THAT(scan("events.source=z-decay"), Contains("events.pt has no effect"));
  CHECK_THAT(scan("events.source=gun"), !Contains("no effect"));
}

TEST_CASE("a mixture says that it replaces the source") {
  const ScratchFolder folder;
  const std::string out =
      output_of(folder, {"--set", "events.count=2", "--set", "events.source=cosmic", "--set",
                         "events.mixture.gun=1Hz", "--set", "events.pt=7GeV"});
  CHECK_THAT(out, Contains("events.source has no effect") && !Contains("events.pt has"));
}

TEST_CASE("space points name what they ignore, and so does a rerun") {
  const ScratchFolder folder;
  folder.write("plain.csv", "x,y,z\n40,0,0\n");
  CHECK_THAT(output_of(folder, {"--events", "plain.csv"}),
             !Contains("no effect") && !Contains("event column"));

  folder.write("keyed.csv", "key,x,y,z\n1,40,0,0\n2,50,0,0\n");
  const std::string out =
      output_of(folder, {"--events", "keyed.csv", "--set", "detector.noise=0.1"});
  CHECK_THAT(out, Contains("detector.noise has no effect") && Contains("no event column"));
  const ProgramRun again =
      run_trigsim({"run", "out/scenario.toml", "--out", "again"}, folder.path());
  CHECK_THAT(again.out, Contains("detector.noise has no effect") && !Contains("detector.material"));
  CHECK(read_text(folder.path() / "again/summary.json") ==
        read_text(folder.path() / "out/summary.json"));
}

}  // namespace
}  // namespace trigsim::test
