#include <catch2/catch.hpp>

#include "tests/occam/boot.hpp"

namespace trigsim {
namespace {

using Catch::Contains;
using test::boot;

// `lines` are separated by |, and start at line 8.
std::string program_with(const std::string& lines) {
  std::string source =
      "PROC test (CHAN OF BYTE keyboard, screen, error)\n  #INCLUDE \"show.inc\"\n"
      "  [4]INT a :\n  INT n :\n  INT64 long :\n  REAL32 x :\n  SEQ\n    ";
  for (const char letter : lines) source += letter == '|' ? "\n    " : std::string(1, letter);
  return source + "\n:\n";
}

TEST_CASE("programs print what their comments state") {
  const std::string chip = GENERATE("t414", "t800");
  for (const auto& file :
       std::filesystem::directory_iterator(test::source_folder() / "tests/occam/programs")) {
    const std::string source = test::read_text(file);
    const test::ProgramRun run = boot(source, chip);
    INFO(file.path().filename() << " on a " << chip << '\n' << run.err);
    CHECK(run.status == 0);
    CHECK(run.out == test::stated_output(source));
  }
}

TEST_CASE("a run-time error halts at its line") {
  const std::string fault = GENERATE(
      "STOP", "IF|  id (0) > 0|    SKIP", "CASE id (1)|  0|    SKIP", "ASSERT (id (0) = 1)",
      "n := id (MOSTPOS INT) + 1", "n := id (#20000000) * 4", "n := id (65536) * id (65536)",
      "n := 1 / id (0)", "n := 1 << id (33)", "a[id (4)] := 0", "a[id (-1)] := 0",
      "SEQ i = 0 FOR 5|  n := a[i]", "SEQ i = 0 FOR id (-1)|  SKIP",
      "[a FROM id (3) FOR 2] := [1, 2]", "[a FOR id (3)] := [1, 2]", "screen ! BYTE id (256)",
      "n := INT ((INT16 id (200)) * 200)", "n := INT ((INT64 id (1)) << 31)",
      "long := (MOSTPOS INT64) + (INT64 id (1))", "VAL []INT64 b RETYPES [a FOR id (3)] :|SKIP");
  const test::ProgramRun run =
      boot(program_with("say (\"before\")|" + fault + "|say (\"after\")"), "t800");
  INFO(fault);
  CHECK(run.status == 3);
  CHECK(run.out == "before\n");
  CHECK_THAT(run.err, Contains(fault.starts_with("SEQ i = 0 FOR 5") ? "test.occ:10 in test"
                                                                    : "test.occ:9 in test"));
}

TEST_CASE("an error in long or real arithmetic halts either chip") {
  const std::string fault = GENERATE(
      "long := (INT64 id (65536)) * #800000000000", "long := (MOSTNEG INT64) / (INT64 id (-1))",
      "x := 1.0 / (REAL32 ROUND id (0))", "x := 3.0E+38 * (REAL32 ROUND id (2))",
      "n := INT ROUND (2.0E+9 * (REAL32 ROUND id (2)))", "x := SQRT (REAL32 ROUND id (-1))",
      "x := REAL32 ROUND (1.0E+300 * (REAL64 ROUND id (1)))",
      "x := REAL32 ROUND (1.0E+308 * (REAL64 ROUND id (2)))");
  const test::ProgramRun run =
      boot(program_with(fault + "|say (\"after\")"), GENERATE("t414", "t800"));
  INFO(fault << run.err);
  CHECK(run.status == 3);
  CHECK(run.out.empty());
}

TEST_CASE("in STOP mode an error stops only its own process") {
  const test::ScratchFolder folder;
  folder.write("show.inc", test::read_text(test::source_folder() / "tests/occam/show.inc"));
  folder.write(
      "test.occ",
      program_with("TIMER clock :|PAR|  SEQ|    clock ? n|    clock ? AFTER n PLUS 100|    show "
                   "([n - n, INT ROUND (0.5 * (REAL32 ROUND id (8)))])|"
                   "  SEQ|    x := 1.0 / (REAL32 ROUND id (0))|    error ! 'x'|  a[id (4)] := 0"));
  const std::string chip = GENERATE("t414", "t800");
  const auto run_in = [&](const std::string& mode) {
    REQUIRE(
        test::trigsim({"compile", "test.occ", "--cpu", chip, "--error-mode", mode}, folder.path())
            .status == 0);
    return test::trigsim({"boot", "test.btl", "--cpu", chip}, folder.path());
  };
  const test::ProgramRun stopped = run_in("stop");
  CHECK(stopped.out == "0 4\n");
  CHECK_THAT(stopped.err, Contains("deadlock") && !Catch::StartsWith("x"));
  CHECK(run_in("universal").out.empty());
  CHECK(run_in("halt").out.empty());
}

TEST_CASE("the console carries keys, both streams and an unfinished line") {
  const test::ProgramRun run =
      boot(program_with(
               "BYTE key :|SEQ|  keyboard ? key|  WHILE key <> 255|    SEQ|      screen ! key - 32|"
               "      error ! key|      keyboard ? key"),
           "t414", "abc");
  CHECK(run.status == 0);
  CHECK(run.out == "ABC");
  CHECK(run.err == "abc");
}

TEST_CASE("an unfinished line outlasts a halt or a deadlock") {
  const std::string end = GENERATE("STOP", "CHAN OF INT never :|never ? n");
  const test::ProgramRun run =
      boot(program_with("say (\"first\")|screen ! 'x'|screen ! '='|" + end), "t800");
  CHECK(run.status == 3);
  CHECK(run.out == "first\nx=");
}

TEST_CASE("a third parameter is the memory that is left free") {
  const test::ProgramRun run = boot(R"(#USE "hostio.lib"
PROC test (CHAN OF SP fs, ts, []INT memory)
  [1000]INT own :
  INT top :
  SEQ
    own[999], memory[0] := 5, 6
    ASM
      LD ADDRESSOF memory[(SIZE memory) - 1]
      ST top
    so.write.int (fs, ts, (top MINUS (MOSTNEG INT)) + own[999], 0)
:
)",
                                    "t800");
  CHECK(run.out == std::to_string((2 << 20) - 4 + 5));
}

TEST_CASE("a program with fs and ts gives its own exit status") {
  const test::ProgramRun run = boot(
      "#USE \"hostio.lib\"\n#INCLUDE \"hostio.inc\"\nPROC test (CHAN OF SP fs, ts)\n  SEQ\n"
      "    so.write.int (fs, ts, -12, 5)\n    so.exit (fs, ts, 7(INT32))\n:\n",
      "t800");
  CHECK(run.out == "  -12");
  CHECK(run.status == 7);
}

}  // namespace
}  // namespace trigsim
