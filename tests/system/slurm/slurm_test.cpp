#include <catch2/catch.hpp>
#include <map>

#include "tests/system/program.hpp"
#include "tests/system/slurm/cluster.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using test::Words;

// Neither the shell nor Slurm may read anything into it.
const std::string out = "it's $HOME, 100%j";

struct ScanUser {
  ScanUser() { REQUIRE(test::run_trigsim({"new", "delphi", "mine"}, folder.path()).status == 0); }

  static Words scan(const Words& options, Words command = {}) {
    command.insert(command.end(), {test::trigsim_path(), "scan", "mine", "--set", "events.count=3",
                                   "--vary", "seed=1:3:1", "--vary", "contiguity.mask=w2,w4",
                                   "--trace-signals", "chain,-chain.busy", "--until", "10s"});
    command.insert(command.end(), options.begin(), options.end());
    return command;
  }

  test::ProgramRun run(const Words& command) const {
    return test::run_program(command, folder.path());
  }

  // Every file of a scan but Slurm's own.
  std::map<fs::path, std::string> results(const std::string& name) const {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path() / name)) {
      const auto file = entry.path().lexically_relative(folder.path() / name);
      if (entry.is_regular_file() && *file.begin() != "slurm") files[file] = test::read_text(entry);
    }
    return files;
  }

  test::ScratchFolder folder;
};

TEST_CASE_METHOD(ScanUser, "a scan under Slurm survives a lost job, and writes the same bytes") {
  REQUIRE(run(scan({"--jobs", "2", "--out", "jobs"})).status == 0);
  for (const auto* share : {"2/2", "1/2"}) {
    REQUIRE(run(scan({"--shard", share, "--out", "shards"})).status == 0);
  }
  const test::Cluster cluster;
  const auto submit = [&](const std::string& partition) {
    return cluster.run(
        scan({"--slurm", "--jobs", "2", "--out", out}, {"SBATCH_PARTITION=" + partition}),
        folder.path());
  };
  const auto logs = folder.path() / out / "slurm";

  CHECK_THAT(submit("unheard-of").err, Contains("invalid partition") && Contains("sbatch failed"));
  CHECK_FALSE(exists(folder.path() / out));

  REQUIRE_THAT(submit("closed").out, Contains("Submitted 6 of 6 points"));
  CHECK_THAT(submit("open").err, Contains("still has jobs"));
  const auto queued = [&](const std::string& position) {
    const auto line =
        cluster.run({"squeue", "--noheader", "--format=%F", "--sort=" + position}).out;
    return line.substr(0, line.find('\n'));
  };
  const auto array = queued("i");
  const auto merge = queued("-i");
  REQUIRE(cluster.run({"scancel", array + "_2"}).status == 0);
  // What is queued no longer depends on the user's files.
  rename(folder.path() / "mine", folder.path() / "moved");
  REQUIRE(cluster.run({"scontrol", "update", "PartitionName=closed", "State=UP"}).status == 0);
  cluster.wait_for_empty_queue();
  CHECK_THAT(test::read_text(logs / ("merge-" + merge + ".log")),
             Contains("3 of 6 points are finished. Still to run: 2, 4, 6\n"));
  CHECK_THAT(cluster.run({"scontrol", "show", "job", merge}).out, Contains("ExitCode=2:0"));
  CHECK_FALSE(exists(folder.path() / out / "scan.csv"));

  rename(folder.path() / "moved", folder.path() / "mine");
  const auto first_point = folder.path() / out / "points/0001/summary.json";
  const auto finished_at = last_write_time(first_point);
  REQUIRE_THAT(submit("open").out, Contains("Submitted 3 of 6 points"));
  cluster.wait_for_empty_queue();
  CHECK((last_write_time(first_point) == finished_at));
  // Two scripts, and for each submission the logs of one task and a merge.
  CHECK(std::distance(fs::directory_iterator(logs), {}) == 6);

  const auto expected = results("jobs");
  REQUIRE(expected.contains("scan.csv"));
  REQUIRE(expected.contains("points/0006/trace.vcd"));
  for (const std::string& name : Words{"shards", out}) {
    auto files = results(name);
    CHECK(files.size() == expected.size());
    for (const auto& [file, text] : expected) {
      if (files[file] != text) FAIL_CHECK(name << " has another " << file);
    }
  }
  CHECK_THAT(submit("open").out, Contains("Results: ") && !Contains("Submitted"));
}

TEST_CASE_METHOD(ScanUser, "without Slurm, a scan says so and leaves nothing") {
  const auto refused = run(scan({"--slurm"}, {"env", "PATH=" + folder.path().string()}));
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Contains("needs Slurm's sbatch"));
  CHECK_FALSE(exists(folder.path() / "runs"));
}

TEST_CASE_METHOD(ScanUser, "a merge runs no points, and names those that are missing") {
  CHECK_THAT(run(scan({"--merge", "--out", "part"})).err, Contains("a scan that has begun"));
  REQUIRE(run(scan({"--shard", "3/6", "--out", "part"})).status == 0);
  const auto merge = run(scan({"--merge", "--out", "part"}));
  CHECK(merge.status == 2);
  CHECK_THAT(merge.out, Contains("Still to run: 1, 2, 4, 5, 6\n"));
  CHECK_THAT(run(scan({"--merge", "--shard", "1/2", "--out", "part"})).err, Contains("only one"));
}

}  // namespace
}  // namespace trigsim
