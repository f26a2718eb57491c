#include <catch2/catch.hpp>

#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

namespace trigsim::test {
namespace {

using Catch::Contains;
using Words = std::vector<std::string>;

double bandwidth(const Words& settings, const std::string& engine = "fast") {
  const ScratchFolder folder;
  Words arguments{"run", "link-bandwidth", "--out", "run", "--engine", engine};
  for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
  const ProgramRun run = run_trigsim(arguments, folder.path());
  CAPTURE(run.err);
  REQUIRE(run.status == 0);
  return summary_number(folder.path() / "run", "results.bytes_per_second");
}

ProgramRun boot(const std::string& source, const Words& options = {}) {
  const ScratchFolder folder;
  folder.write("main.occ", source);
  Words arguments{"boot", "main.occ"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return run_trigsim(arguments, folder.path());
}

TEST_CASE("link-bandwidth measures the data sheets' rates") {
  const auto [cpu, directions, rate] = GENERATE(table<std::string, std::string, double>(
      {{"t800", "1", 1740e3}, {"t800", "2", 2350e3}, {"t414", "1", 800e3}, {"t414", "2", 1600e3}}));
  const Words settings{"link.cpu=" + cpu, "link.directions=" + directions};
  const double measured = bandwidth(settings);
  CHECK(std::abs(measured / rate - 1) < 0.03);
  CHECK(bandwidth(settings, "reference") == measured);
}

TEST_CASE("link-bandwidth follows the link's speed, and three crossbars halve it") {
  CHECK(bandwidth({"link.speed=10Mbit/s"}) == Approx(910e3).epsilon(0.03));
  CHECK(bandwidth({"link.crossbars=3"}) / bandwidth({}) == Approx(0.5).epsilon(0.03));
}

TEST_CASE("a user's firmware reads its settings and reports through the host") {
  const ScratchFolder folder;
  folder.write("farm.toml", R"(format = 1
[farm]
items = 100
weights = [3, 4, 5]
[network]
firmware = "farm.occ"
node.1.name = "worker"
node.1.cpu = "t414"
[expect]
"results.items_done" = { min = 100 }
)");
  folder.write("farm.occ", R"(#INCLUDE "hostio.inc"
#USE "trigsim.lib"
PROC farm (CHAN OF SP fs, ts)
  CHAN OF INT jobs, answers :
  PLACED PAR
    PROCESSOR 0 T8
      PLACE jobs AT 2 :
      PLACE answers AT 6 :
      [farm.items]INT squares :
      [2]INT weights :
      INT total, none :
      SEQ
        SEQ i = 0 FOR farm.items
          SEQ
            jobs ! i
            answers ? squares[i]
        sim.mark (fs, ts, "done", farm.items)
        sim.input (fs, ts, "farm.weights", 1, weights, total)
        sim.input (fs, ts, "farm.heights", 0, weights, none)
        sim.result (fs, ts, "items_done", farm.items)
        sim.result.list (fs, ts, "read", [weights[0], weights[1], total, none])
        sim.result.real32 (fs, ts, "half", 0.5(REAL32))
        sim.result.real64 (fs, ts, "quarter", 0.25(REAL64))
        sim.result.int64 (fs, ts, "large", 5000000000(INT64))
        sim.block (fs, ts, "squares", squares)
        sim.picture (fs, ts, "chequers", 2, 2, 0, [0(BYTE), 255(BYTE), 255(BYTE), 0(BYTE)])
    PROCESSOR 1 T8
      PLACE answers AT 1 :
      PLACE jobs AT 5 :
      INT job :
      WHILE TRUE
        SEQ
          jobs ? job
          answers ! job * job
:
)");
  const ProgramRun run =
      run_trigsim({"run", "farm.toml", "--set", "farm.items=500", "--out", "run"}, folder.path());
  CAPTURE(run.err);
  REQUIRE(run.status == 0);
  const auto number = [&](const char* key) { return summary_number(folder.path() / "run", key); };
  CHECK(number("results.items_done") == 500);
  CHECK(number("results.read.0") == 4);
  CHECK(number("results.read.1") == 5);
  CHECK(number("results.read.2") == 3);
  CHECK(number("results.read.3") == -1);
  CHECK(number("results.half") == 0.5);
  CHECK(number("results.quarter") == 0.25);
  CHECK(number("results.large") == 5e9);
  CHECK(number("blocks.squares.499") == 499 * 499);
  CHECK(number("links.1.bytes") > 500 * 8);
  CHECK(number("nodes.1.idle_cycles") < number("nodes.1.cycles"));
  CHECK_THAT(read_text(folder.path() / "run/summary.json"), Contains("node0.link2-worker.link1"));
  CHECK_THAT(read_text(folder.path() / "run/events.csv"), Contains("0,done,500,"));
  CHECK_THAT(read_text(folder.path() / "run/report.html"), Contains("chequers"));
  CHECK(run_trigsim({"run", "farm.toml", "--set", "farm.items=99"}, folder.path()).status == 1);
}

TEST_CASE("a deadlock says what each process waits for") {
  const ProgramRun run = boot(R"(#INCLUDE "hostio.inc"
PROC sink (CHAN OF INT supply)
  INT value :
  supply ? value
:
PROC main (CHAN OF SP fs, ts)
  CHAN OF INT there, back :
  PLACED PAR
    PROCESSOR 0 T8
      PLACE there AT 2 :
      PLACE back AT 6 :
      [3]CHAN OF INT lanes :
      INT value :
      PAR
        sink (lanes[0])
        ALT
          lanes[2] ? value
            SKIP
          back ? value
            SKIP
        SEQ
          lanes[1] ! 1
          there ! 2
    PROCESSOR 1 T4
      PLACE back AT 1 :
      PLACE there AT 5 :
      SEQ
        sink (there)
        back ! 3
:
)");
  CHECK(run.status == 3);
  CHECK_THAT(run.err, Contains("main.occ:4 in sink waits to input from supply = lanes[0]\n"));
  CHECK_THAT(run.err, Contains("main.occ:22 in main waits to output to lanes[1]"));
  CHECK_THAT(run.err, Contains("in an ALT for back, link 2 (to node1.link1); lanes[2]"));
  CHECK_THAT(run.err, Contains("node1 (t414): idle"));
  CHECK_THAT(run.err, Contains("input from supply = there, link 1 (to node0.link2, 4 bytes)"));
}

TEST_CASE("an error halt names its line, at the same time on both engines") {
  const std::string source = R"(#INCLUDE "hostio.inc"
PROC main (CHAN OF SP fs, ts)
  TIMER clock :
  INT power, now :
  PAR
    SEQ
      clock ? now
      clock ? AFTER now PLUS 1000
    SEQ
      clock ? power
      clock ? AFTER power PLUS 1
      WHILE TRUE
        power := (power * 3) + 1
:
)";
  const ProgramRun run = boot(source);
  CHECK(run.status == 3);
  CHECK_THAT(run.err, Contains("node0 halted on an error at main.occ:13 in main"));
  CHECK_THAT(run.err, Contains("main.occ:8 in main waits for clock time"));
  CHECK(boot(source, {"--engine", "reference"}).err == run.err);
}

TEST_CASE("firmware programs a crossbar and talks through it") {
  const std::string source = R"(#INCLUDE "hostio.inc"
#USE "hostio.lib"
PROC main (CHAN OF SP fs, ts)
  CHAN OF BYTE command, reply :
  CHAN OF INT out, in :
  PLACE out AT 1 :
  PLACE command AT 3 :
  PLACE in AT 6 :
  PLACE reply AT 7 :
  VAL script IS [4, 1, 5, 17, 3, 2, 17] :
  BYTE source :
  INT value :
  SEQ
    SEQ i = 0 FOR SIZE script
      command ! BYTE script[i]
    reply ? source
    PAR
      out ! 1989
      in ? value
    so.write.int (fs, ts, INT source, 0)
    so.write.int (fs, ts, value, 5)
:
)";
  const std::string engine = GENERATE("fast", "reference");
  const ProgramRun run =
      boot(source, {"--set", "network.wires=0.1-c0.5,0.2-c0.17,0.3-c0.config", "--engine", engine});
  CAPTURE(run.err);
  CHECK(run.out == "133 1989");
}

}  // namespace
}  // namespace trigsim::test
