#include <catch2/catch.hpp>

#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using test::read_text;
using Words = std::vector<std::string>;

struct User {
  test::ProgramRun trigsim(const Words& words) const {
    return test::run_trigsim(words, folder.path());
  }

  // Returns standard output.
  std::string succeed(const Words& words) const {
    const auto run = trigsim(words);
    CHECK(run.err.empty());
    INFO(run.err);
    REQUIRE(run.status == 0);
    return run.out;
  }

  std::string read(const fs::path& file) const { return read_text(folder.path() / file); }

  test::ScratchFolder folder;
};

Words with(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

TEST_CASE_METHOD(User, "list shows the shipped scenarios, and help shows their settings") {
  CHECK_THAT(succeed({"list"}), Contains("delphi ") && Contains("link-bandwidth "));
  CHECK_THAT(succeed({"run", "contiguity", "--help"}), Contains("events.source = z-decay"));
}

TEST_CASE_METHOD(User, "docs/settings.md is what trigsim list --settings prints") {
  INFO("after changing a setting: build/trigsim list --settings > docs/settings.md");
  const bool current =
      read_text(test::source_folder() / "docs/settings.md") == succeed({"list", "--settings"});
  CHECK(current);
}

TEST_CASE_METHOD(User, "a run's folder repeats the run") {
  const auto out = succeed({"run", "contiguity", "--seed", "7", "--set", "events.count=20"});
  CHECK_THAT(out, Contains("Latency by stage") && Contains("runs/0001") && !Contains("SystemC"));
  succeed({"run", "runs/0001"});
  for (const auto* file : {"scenario.toml", "summary.json", "events.csv", "report.html"}) {
    CHECK(read(fs::path("runs/0001") / file) == read(fs::path("runs/0002") / file));
  }
  CHECK(succeed({"compare", "runs/0001", "runs/0002"}) ==
        "Settings: the same\nFigures: the same\nevents.csv: the same\n");

  succeed({"run", "runs/0001", "--set", "events.count=21"});
  CHECK_THAT(succeed({"compare", "runs/0001", "runs/0003"}),
             Contains("events.count") && Contains("+5 %") && Contains("first at line 22"));
}

TEST_CASE_METHOD(User, "a new scenario runs its own copy of the firmware") {
  succeed({"new", "link-bandwidth", "mine"});
  succeed({"run", "mine", "--set", "link.messages=1"});
  CHECK(trigsim({"new", "link-bandwidth", "mine"}).status == 2);

  folder.write("mine/link-bandwidth.occ", "not occam\n");
  CHECK_THAT(trigsim({"run", "mine"}).err, Contains("mine/link-bandwidth.occ:1"));
  succeed({"run", "runs/0001"});

  std::filesystem::remove(folder.path() / "mine/link-bandwidth.occ");
  CHECK_THAT(trigsim({"run", "mine"}).err, Contains("cannot read"));
}

TEST_CASE_METHOD(User, "bad input gives one message, status 2 and no results") {
  const test::ScratchFolder files;
  const std::string malformed = files.write("malformed.toml", "format = 1\n[events\n");
  const std::string twice =
      files.write("twice.toml",
                  "format = 1\n[[device]]\nkind = \"trigger-adaptor\"\nlink = \"1.1\"\n"
                  "[[device]]\nkind = \"readout-adaptor\"\nlink = \"1.1\"\n");
  const std::string points = files.write("points.txt", "1 2 3\n4 five 6\n");
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"run", "absent.toml"}, "absent.toml: no such scenario"},
      {{"run", "delfi"}, "the shipped ones are"},
      {{"run", malformed}, "malformed.toml:2: "},
      {{"run", twice}, "twice.toml:7: device.1.link: "},
      {{"run", "delphi", "--events", "absent"}, "--events: events.files: cannot read absent"},
      {{"run", "contiguity", "--events", points}, "points.txt:2"},
      {{"run", "delphi", "--set", "events.cont=3"}, "did you mean events.count?"},
      {{"run", "delphi", "--set", "events.pt=2MHz"}, "events.pt: \"2MHz\" is not in a unit"},
      {{"run", "delphi", "--set", "events.pt"}, "KEY=VALUE"},
      {{"run", "delphi", "--until", "5"}, "--until: until: \"5\" has no unit"},
      {{"run", "delphi", "--engine", "slow"}, "--engine"},
      {{"run", "delphi", "--trace", "waves.txt"}, "must end in .vcd or .fst"},
      {{"run", "delphi", "--bogus"}, "--bogus"},
      {{"rnu"}, "did you mean run?"},
      {{"new", "absent", "mine"}, "no such shipped scenario"},
      {{"view", "."}, "holds no waveform"},
      {{"compare", ".", "."}, "is not the folder of a run"},
      {{"scan", "contiguity", "--vary", "events.pt=1GeV,2"}, "--vary: events.pt: "},
      {{"scan", "contiguity", "--vary", "contiguity.mask=a,b", "--jobs", "2"}, "contiguity.mask"},
      {{"scan", "contiguity", "--vary", "seed=1,2", "--shard", "0/2"}, "--shard"},
  };
  for (const auto& [words, message] : cases) {
    const auto run = trigsim(words);
    CHECK_THAT(run.err, Catch::StartsWith("trigsim: ") && Contains(message));
    INFO(run.err);
    CHECK(std::ranges::count(run.err, '\n') == 1);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    REQUIRE(is_empty(folder.path()));
  }
}

TEST_CASE_METHOD(User, "a scan writes the same bytes by any jobs, by shards and when resumed") {
  const Words scan = {"scan",   "contiguity",           "--set",  "events.count=40",
                      "--set",  "events.source=gun",    "--vary", "events.pt=0.5GeV:4.5GeV:2GeV",
                      "--vary", "contiguity.mask=w2,w4"};
  succeed(with(scan, {"--jobs", "1", "--out", "one"}));
  const auto table = read("one/scan.csv");
  CHECK_THAT(table, Contains("\n1,0.5GeV,w2,finished,") && Contains(",40,0,0,0,0.0880973,"));

  succeed(with(scan, {"--jobs", "3", "--out", "three"}));
  CHECK(read("three/scan.csv") == table);
  CHECK(read("three/report.html") == read("one/report.html"));

  CHECK_THAT(succeed(with(scan, {"--shard", "2/2", "--out", "shards"})), Contains("run: 1, 3, 5"));
  CHECK_FALSE(exists(folder.path() / "shards/scan.csv"));
  succeed(with(scan, {"--shard", "1/2", "--out", "shards"}));
  CHECK(read("shards/scan.csv") == table);

  // As a kill leaves it: one point is half written.
  remove(folder.path() / "one/scan.csv");
  rename(folder.path() / "one/points/0004", folder.path() / "one/points/.unfinished-1-0");
  folder.write("one/points/0001/events.csv", "not run again");
  succeed(with(scan, {"--out", "one"}));
  CHECK(read("one/scan.csv") == table);
  CHECK(read("one/points/0001/events.csv") == "not run again");
  CHECK_FALSE(exists(folder.path() / "one/points/.unfinished-1-0"));

  CHECK_THAT(trigsim(with(scan, {"--seed", "2", "--out", "one"})).err, Contains("another scan"));
  CHECK(read("one/scan.csv") == table);
}

TEST_CASE_METHOD(User, "an installed program uses the scenarios installed with it") {
  const auto build = fs::path(test::trigsim_path()).parent_path();
  const auto install = test::run_program({"cmake", "--install", build, "--prefix", folder.path()});
  REQUIRE(install.status == 0);
  rename(folder.path() / "share/trigsim/sim/scenarios/delphi.toml",
         folder.path() / "share/trigsim/sim/scenarios/moved.toml");
  const auto run = test::run_program({folder.path() / "bin/trigsim", "run", "moved", "--help"});
  CHECK_THAT(run.out, Contains(folder.path() / "share/trigsim/firmware/apps/delphi/delphi.occ"));
}

}  // namespace
}  // namespace trigsim
