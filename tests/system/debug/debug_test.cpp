#include <boost/json/parse.hpp>
#include <catch2/catch.hpp>
#include <iterator>
#include <map>
#include <span>
#include <sstream>

#include "sim/scenario/spelling.hpp"
#include "tests/support/files.hpp"
#include "tests/support/vcd.hpp"
#include "tests/system/program.hpp"

namespace trigsim {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

constexpr auto stuck = R"(PROC take (CHAN OF INT from, INT x)
  from ? x
:
PROC stuck (CHAN OF BYTE keyboard, screen, error)
  [4]CHAN OF INT ring :
  CHAN OF INT urgent :
  PRI PAR
    urgent ! 1
    PAR i = 0 FOR 2
      INT x :
      take (ring[i + 1], x)
:
)";

constexpr auto halts = R"(REAL32 FUNCTION ratio (VAL REAL32 a, b) IS a / b :
PROC halts (CHAN OF BYTE keyboard, screen, error)
  REAL32 x :
  SEQ i = 0 FOR 4
    x := ratio (1.5(REAL32), REAL32 ROUND (3 - i))
:
)";

constexpr auto endless = R"(PROC endless (CHAN OF BYTE keyboard, screen, error)
  TIMER clock :
  INT time :
  SEQ
    screen ! '*n'
    WHILE TRUE
      SEQ
        clock ? time
        clock ? AFTER time PLUS 100
:
)";

Texts words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

struct Bench {
  Bench() {
    folder.write("busy.occ",
                 test::read_text(test::source_folder() / "tests/system/debug/busy.occ"));
    folder.write("stuck.occ", stuck);
    folder.write("halts.occ", halts);
    folder.write("endless.occ", endless);
  }

  test::ProgramRun run(const std::string& command, int status = 0, const std::string& input = {}) {
    auto result = test::run_trigsim(words_of(command), folder.path(), input);
    INFO(result.out << result.err);
    REQUIRE(result.status == status);
    return result;
  }

  std::string read(const std::string& file) const { return test::read_text(folder.path() / file); }
  bool same(const std::string& a, const std::string& b) const { return read(a) == read(b); }

  // Without the header. A cell may be cut at a comma, so use only those before any text.
  std::vector<Texts> rows(const std::string& file) const {
    std::vector<Texts> rows;
    for (const std::string& line : split(read(file), '\n')) {
      if (!line.empty()) rows.push_back(split(line, ','));
    }
    return {rows.begin() + 1, rows.end()};
  }

  // The slices of a timeline by name. It must parse, and close each slice that it opens.
  std::map<std::string, int> slices(const std::string& file) const {
    const auto timeline = boost::json::parse(read(file));
    std::map<std::string, int> names;
    int open = 0;
    for (const auto& event : timeline.at("traceEvents").as_array()) {
      open -= event.at("ph") == "E";
      if (event.at("ph") != "B") continue;
      ++open;
      const std::string name(event.at("name").as_string());
      ++names[name.substr(0, name.find(" #"))];
    }
    CHECK(open == 0);
    return names;
  }

  test::ScratchFolder folder;
};

TEST_CASE_METHOD(Bench, "watching changes no result, and both engines show the same") {
  const std::string all =
      " --profile --timeline --instruction-log * --trace-signals *.line "
      "--trace-from 3ms --trace-to 6ms";
  run("boot busy.occ --out plain");
  run("boot busy.occ --out fast" + all);
  run("boot busy.occ --out reference --engine reference" + all);
  CHECK(same("fast/summary.json", "plain/summary.json"));
  for (const std::string file :
       {"profile.csv", "blocked.csv", "timeline.json", "instructions.log", "trace.vcd"}) {
    INFO(file);
    CHECK(read("fast/" + file).size() > 300);
    CHECK(same("fast/" + file, "reference/" + file));
  }
}

TEST_CASE_METHOD(Bench, "a profile adds up to each node's own counts") {
  const auto [command, status] =
      GENERATE(table<std::string, int>({{"boot busy.occ", 0},
                                        {"boot busy.occ --until 5.0001ms", 4},
                                        {"boot stuck.occ", 3},
                                        {"boot halts.occ", 3}}));
  run(command + " --profile --out out", status);
  std::map<std::string, std::pair<double, double>> sums;
  for (const Texts& row : rows("out/profile.csv")) {
    sums[row[0]].first += std::stod(row[3]);
    sums[row[0]].second += std::stod(row[4]);
  }
  REQUIRE(!sums.empty());
  for (const auto& [node, sum] : sums) {
    const std::string key = "nodes." + node.substr(4);
    CHECK(sum.first == test::summary_number(folder.path() / "out", key + ".cycles"));
    CHECK(sum.second == test::summary_number(folder.path() / "out", key + ".instructions"));
  }
}

TEST_CASE_METHOD(Bench, "a profile charges each line and each channel") {
  folder.write("elsewhere/busy.occ", read("busy.occ"));
  remove(folder.path() / "busy.occ");
  CHECK_THAT(run("boot elsewhere/busy.occ --profile --out out").err,
             Contains("%  copy := block\n"));
  std::map<std::string, double> cycles;
  for (const Texts& row : rows("out/profile.csv")) cycles[row[2]] += std::stod(row[3]);
  // The data book has two cycles a word, and each end of this move is in memory of 3 cycles or 1.
  CHECK(cycles["busy.occ:33"] >= 120 * 200 * 2);
  CHECK(cycles["busy.occ:33"] <= 120 * (200 * 6 + 50));

  std::map<std::string, Texts> waits;
  for (const Texts& row : rows("out/blocked.csv"))
    waits[row[0] + " " + row[1] + " " + row[3]] = row;
  // 40 delays of 250 to 251 ticks, of 20 cycles each, less the instructions that begin them.
  CHECK(waits.at("node1 (timer) delay")[4] == "40");
  CHECK(std::stod(waits.at("node1 (timer) delay")[5]) == Approx(40 * 250 * 20).epsilon(0.02));
  CHECK(waits.at("node0 blocks input")[2] == "link 1 (to node1.link0)");
  CHECK(waits.at("node0 blocks input")[4] == "3");
  CHECK(waits.contains("node1 lines[0] ALT"));
}

TEST_CASE_METHOD(Bench, "the log has every instruction, and agrees with the line signal") {
  run("boot busy.occ --until 3.00001ms --instruction-log node1 --trace-signals node1.line --out "
      "out",
      4);
  const auto line = test::parse_vcd(read("out/trace.vcd")).at("node1.line");
  const Texts lines = split(read("out/instructions.log"), '\n');
  CHECK(lines.size() - 2 == test::summary_number(folder.path() / "out", "nodes.1.instructions"));
  int disagreements = 0;
  int with_source = 0;
  for (const std::string& entry : std::span(lines).subspan(1, lines.size() - 2)) {
    const std::size_t place = entry.find("busy.occ:");
    if (place == std::string::npos) continue;
    ++with_source;
    const Time time{std::llround(1000 * std::stod(entry))};
    const std::string name = entry.substr(place, entry.find(' ', place) - place);
    disagreements += line.at(time).find(name + "\\040") == std::string::npos;
  }
  CHECK(with_source > 1000);
  CHECK(disagreements == 0);
}

TEST_CASE_METHOD(Bench, "a timeline has the processes, the transfers and the trigger's stages") {
  run("boot busy.occ --timeline --out busy");
  auto names = slices("busy/timeline.json");
  CHECK(names["ticker"] > 40);
  CHECK(names["producer"] >= 80);
  CHECK(names["blocks, 800 bytes"] == 6);
  CHECK_FALSE(exists(folder.path() / "busy/trace.vcd"));

  run("run delphi --set events.source=gun --set events.count=3 --trace-event 1 --timeline --out d");
  names = slices("d/timeline.json");
  CHECK(names["drift"] == 1);
  CHECK(names["firmware"] == 1);
}

TEST_CASE_METHOD(Bench, "the timeline and the log are whole however the run ends") {
  const std::string options = " --timeline --instruction-log * --profile --out out";
  SECTION("deadlock") { run("boot stuck.occ" + options, 3); }
  SECTION("error halt") { run("boot halts.occ" + options, 3); }
  SECTION("size limit") {
    CHECK_THAT(run("boot busy.occ --trace-limit 4KiB" + options).err, Contains("at its limit"));
  }
  SECTION("Ctrl-C") {
    const std::string script =
        "\"$0\" boot endless.occ --trace-to 20ms --timeline "
        "--instruction-log '*' --out out >screen & "
        "until [ -s screen ]; do sleep 0.01; done; kill -INT $!; wait $!";
    CHECK(test::run_program({"sh", "-c", script, test::trigsim_path()}, folder.path()).status ==
          130);
  }
  CHECK(!slices("out/timeline.json").empty());
  CHECK(read("out/instructions.log").ends_with('\n'));
}

TEST_CASE_METHOD(Bench, "a deadlock and a halt name the line, the PROC and the channel") {
  const std::string deadlock = run("boot stuck.occ", 3).err;
  CHECK_THAT(deadlock, Contains("stuck.occ:8 in stuck waits to output to urgent"));
  CHECK_THAT(deadlock, Contains("stuck.occ:2 in take waits to input from from = ring[2]\n"
                                "    called from stuck.occ:11 in stuck"));
  CHECK_THAT(deadlock, !Contains("host.occ"));
  // On a T414 the fault is met within the library of reals.
  const std::string halt =
      run("boot halts.occ --cpu " + GENERATE(as<std::string>(), "t414", "t800"), 3).err;
  CHECK_THAT(halt, Contains("node0 halted on an error at halts.occ:1 in ratio"));
  CHECK_THAT(halt, Contains("called from halts.occ:5 in halts"));
}

TEST_CASE_METHOD(Bench, "a debugging session shows the state, and changes no result") {
  const std::string script =
      "break producer\nc\nc\nvariables\nprocesses\nqueues\nchannels\ndelete\n"
      "break busy.occ:32 on node1\nc\nprint value\nprint in[1]\nnext\nprint block[0]\n"
      "watch block[1]\ndelete 2\nc\ndelete\nuntil 4.5ms\ntime\nstepi 3\nstep 2\nregisters\n"
      "break total\nc\nwhere\nprint values[0]\nframe 1\nprint word\nframe 0\nfinish\nc\n";
  run("boot busy.occ --out plain");
  const std::string shown = run("debug busy.occ --out debugged", 0, script).out;
  CHECK(same("debugged/summary.json", "plain/summary.json"));
  CHECK(shown == run("debug busy.occ --engine reference", 0, script).out);
  for (const char* part :
       {"INT id = 1\n", "in ticker, until clock time", "INT value = 4950\n",
        "CHAN OF INT in[1] = ", "busy.occ:33 in merger\n", "INT block[0] = 4950\n",
        "block[1] changed from 0 to 19900, by busy.occ:32 in merger", "(node1) time\n4.5ms\n",
        "  1  busy.occ:63 in busy\n", "INT values[0] = 4950\n", "[5]BYTE word = \"hello\"\n",
        "8290hello\n", ": finished\n"}) {
    CHECK_THAT(shown, Contains(part));
  }
}

TEST_CASE_METHOD(Bench, "a breakpoint stops once for each time that its line runs") {
  std::string script = "break 12\n";
  for (int count = 0; count < 90; ++count) script += "continue\n";
  const Texts lines = split(run("debug busy.occ --memory 16KiB", 0, script).out, '\n');
  CHECK(std::ranges::count(lines, "Breakpoint 1") == 2 * 40);
}

TEST_CASE_METHOD(Bench, "the debugger looks at a halted node, and refuses bad commands") {
  const std::string shown = run("debug halts.occ", 3, "c\nvariables\nframe 1\nvariables\n").out;
  CHECK_THAT(shown, Contains("REAL32 a = 1.5\nREAL32 b = 0\n"));
  CHECK_THAT(shown, Contains("REAL32 x = 1.5\nINT i = 3\n"));

  folder.write("saved", "\xEF\xBB\xBF-- As Windows saves it\r\nbreak ratio\r\n\r\nc\r\nprnt a\r\n");
  const auto saved = run("debug halts.occ --script saved", 2);
  CHECK_THAT(saved.out, Contains("Breakpoint 1\n"));
  CHECK_THAT(saved.err, Contains("saved:5: there is no command prnt; did you mean print?"));
  for (const char* command :
       {"break 99", "break nothing", "print a", "node 7", "until 0s", "x #G"}) {
    run("debug halts.occ", 2, command);
  }
  run("boot busy.occ --timeline", 2);
  run("boot busy.occ --instruction-log node7 --out out", 2);
}

// Times, cycle counts and addresses move with every gain in the compiler.
Texts without_measurements(const std::string& line) {
  Texts words = words_of(line);
  for (std::string& word : words) {
    const auto digits = std::ranges::count_if(word, [](char c) { return c >= '0' && c <= '9'; });
    if (digits >= 4 || (digits > 0 && word.find("us") != std::string::npos) ||
        word.starts_with('#') || word.ends_with('%'))
      word = "N";
  }
  return words;
}

// A fence that names a file saves it. In a console fence, each line shown must come in its turn.
TEST_CASE("the tutorial's commands print what it shows") {
  const test::ScratchFolder folder;
  const std::string path = std::filesystem::path(test::trigsim_path()).parent_path();
  std::istringstream page(test::read_text(test::source_folder() / "docs/tutorial.md"));
  int commands = 0;
  for (std::string line; std::getline(page, line);) {
    if (!line.starts_with("```")) continue;
    const Texts fence = words_of(line);
    std::string text;
    std::istringstream printed;
    while (std::getline(page, line) && line != "```") {
      INFO(line << "\nis not in:\n" << printed.str());
      if (fence.size() == 2) {
        folder.write(fence[1], text += line + '\n');
      } else if (line.starts_with("$ ")) {
        const std::string command = "PATH=\"$0:$PATH\"; " + line.substr(2) + " 2>&1";
        printed =
            std::istringstream(test::run_program({"sh", "-c", command, path}, folder.path()).out);
        ++commands;
      } else if (line != "..." && !line.empty()) {
        std::string next;
        while (std::getline(printed, next) &&
               without_measurements(next) != without_measurements(line)) {
        }
        REQUIRE(!printed.fail());
      }
    }
  }
  CHECK(commands >= 6);
}

}  // namespace
}  // namespace trigsim
