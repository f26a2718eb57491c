#include <catch2/catch.hpp>

#include "firmware/toolchain/compile.hpp"
#include "models/base/input_error.hpp"
#include "tests/support/files.hpp"

namespace trigsim::toolchain {
namespace {

using Catch::Contains;
using Case = std::pair<std::string, std::string>;

std::string refusal(const std::string& source) {
  try {
    compile_text(source, "t.occ");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

// `lines` are separated by |, and start at line 5.
std::string program_with(const std::string& lines) {
  std::string source =
      "PROC p (CHAN OF BYTE keyboard, screen, error)\n  INT x, y :\n  [4]INT a :\n  [4]CHAN OF INT "
      "c :\n  ";
  for (const char letter : lines) source += letter == '|' ? "\n  " : std::string(1, letter);
  return source + "\n:\n";
}

void check_all(const std::vector<Case>& cases) {
  for (const auto& [lines, message] : cases) {
    INFO(lines);
    CHECK_THAT(refusal(program_with(lines)), Contains(message));
  }
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int at = 0; at < count; ++at) all += text;
  return all;
}

TEST_CASE("each fault is shown once, with its line and a caret") {
  CHECK(refusal(program_with("VAL b IS z :|SEQ|  x := b|  \tSKIP|  y := TRUE")) ==
        "t.occ:8:6: this line is not aligned with those above\n    \tSKIP\n    \t^");
  CHECK(refusal(program_with("VAL b IS z :|SEQ|  x := b|  y := TRUE")) ==
        "t.occ:5:12: z is not declared\n  VAL b IS z :\n           ^\n"
        "t.occ:8:10: this is BOOL, where INT is needed\n    y := TRUE\n         ^");
  CHECK_THAT(refusal(program_with("SEQ|  x = 1|  y := (2|  SKIP")),
             Contains("t.occ:6:7: expected ':='") && Contains("expected ')'"));
  CHECK_THAT(refusal(program_with("SEQ" + repeated("|  z := 1", 100))),
             Catch::EndsWith("stopped after 20 errors"));
}

TEST_CASE("faults of syntax name their cause") {
  check_all({{"x := 1 + 2 * 3", "5:14: occam has no operator precedence"},
             {"x := y + -1", "needs parentheses"},
             {"WHILE TRUE|  SKIP|  SKIP", "7:5: only one process belongs here"},
             {"SKIP|SKIP", "6:3: only one process belongs here"},
             {"INT z :|  SKIP", "aligned with the declaration"},
             {"screen ! 'a", "the closing ' is missing"},
             {"screen ! '*q'", "*q is not an escape"},
             {"x :=\xC2\xA0"
              "1",
              "5:7: this character (byte #C2) is not printable ASCII"},
             {"#IF TRUE|SKIP", "this #IF has no #ENDIF"},
             {"#INCLUDE \"absent.inc\"|SKIP", "absent.inc is not beside this file"}});
  CHECK_THAT(refusal(""), Contains("t.occ: a program ends with the PROC"));
  CHECK_THAT(refusal("PROC p (INT x)\n  SKIP\n:"), Contains("(CHAN OF SP fs, ts)"));
  CHECK_THAT(refusal(std::string("P\0R\0", 4)), Contains("UTF-16"));
}

TEST_CASE("faults of type and range name their cause") {
  check_all({{"x := y + 1(INT16)", "needs operands of one type, not INT and INT16"},
             {"x := 2147483648", "does not fit in INT"},
             {"x := (MOSTPOS INT) + 1", "this overflows"},
             {"x := 1 / 0", "divides by zero"},
             {"x := INT 1.5(REAL32)", "needs ROUND or TRUNC"},
             {"x := a[4]", "[4]INT has no element 4"},
             {"a := [a FROM 2 FOR 3]", "does not lie within [4]INT"},
             {"a := [1, 2]", "this is [2]INT, where [4]INT is needed"},
             {"x, y := 1", "assigns 1 values to 2 variables"},
             {"SEQ i = 0 FOR 2|  i := 1", "i is a replicator's index"},
             {"PAR i = 0 FOR x|  SKIP", "must be a constant"},
             {"[3]INT64 b RETYPES a :|SKIP", "the sizes differ"},
             {"c[0] ! x ; y", "the protocol has 1 items here, but 2 are given"},
             {"CASE x|  1|    SKIP|  2, 1|    SKIP", "8:8: this CASE already has this value"},
             {"PROC q ()|  q ()|:|q ()", "q is not declared"},
             {"ASM|  UNPACKSN", "a t800 has no instruction unpacksn"},
             {"ASM|  J :nowhere", "there is no label nowhere"},
             {"IF|  FALSE|    x := a[4] / 0|  TRUE|    SKIP", "accepted"}});
}

TEST_CASE("parallel processes may not share what changes") {
  check_all(
      {{"PAR|  x := 1|  y := x", "7:10: x is read here and changed in parallel, at line 6"},
       {"PAR|  c[1] ! 1|  c[1] ! 2", "c is used for output here and used for output in parallel"},
       {"PAR|  a[x] := 1|  a[0] := 2", "a is changed here"},
       {"PAR i = 0 FOR 3|  a[i] := a[i + 1]", "a is "},
       {"PAR i = 0 FOR 2|  x := i", "x is changed here"},
       {"PROC q ()|  x := 1|:|PAR|  q ()|  q ()", "10:5: x is changed here"},
       {"PROC q (CHAN OF INT in)|  INT z :|  in ? z|:|PAR|  q (c[0])|  q (c[0])",
        "c is used for input"},
       {"PAR|  d IS [a FROM 1 FOR 2] :|  d[0] := 1|  a[2] := 2", "a is changed here"},
       {"PAR|  a[0] := x|  [a FROM 1 FOR 3] := [x, x, x]|  c[0] ! x|  c[0] ? y", "accepted"},
       {"PAR i = 0 FOR 2|  PAR j = 0 FOR 2|    a[(2 * j) + i] := 0", "accepted"},
       {"SEQ i = 0 FOR 3|  PAR|    a[i] := 0|    a[i + 1] := 1", "accepted"},
       {"#PRAGMA SHARED x|PAR|  x := 1|  x := 2", "accepted"},
       {"#OPTION \"N\"|PAR|  x := 1|  x := 2", "accepted"}});
}

TEST_CASE("a variable may not have two names") {
  check_all({{"z IS x :|y := x", "6:8: x cannot be read in the scope of z"},
             {"VAL z IS x + 1 :|x := z", "x cannot be changed in the scope of z"},
             {"z IS a[x] :|x := z", "x cannot be changed"},
             {"z IS a[0] :|[a FOR 2] := [1, 2]", "a cannot be changed"},
             {"PROC q (INT m, VAL INT n)|  m := n|:|q (x, x)", "x would have two names in q"},
             {"PROC q (INT m)|  m := x|:|q (x)", "x would have two names in q"},
             {"x, x := 1, 2", "x is assigned twice at once"},
             {"INT FUNCTION f ()|  VALOF|    x := 1|    RESULT 1|:|y := f ()",
              "x is declared outside this FUNCTION"},
             {"z IS a[0] :|z := a[1]", "accepted"},
             {"z IS a[x] :|z := a[y]", "accepted"}});
}

TEST_CASE("faults of wiring name the link") {
  const auto network = [](const std::string& first, const std::string& second) {
    return "PLACED PAR|  PROCESSOR 0|    PLACE c[0] AT 1 :|    " + first + "|  PROCESSOR 1|    " +
           second;
  };
  const std::string receives = "PLACE c[0] AT 4 :|    ";
  check_all(
      {{network("c[0] ! 1", receives + "c[0] ? x"), "accepted"},
       {network("SKIP", "SKIP"), "no wires lead to PROCESSOR 1"},
       {network("SKIP", "PLACE c[0] AT 2 :|    SKIP"), "c[0] is already an output of PROCESSOR 0"},
       {network("PLACE c[1] AT 5 :|    SKIP", receives + "PLACE c[1] AT 2 :|    SKIP"),
        "link 1 of PROCESSOR 0 is wired twice"},
       {network("PLACE c[1] AT 1 :|    SKIP", receives + "SKIP"), "c[0] is already placed at 1"},
       {network("PLACE c[1] AT 4 :|    SKIP", receives + "PLACE c[1] AT 1 :|    SKIP"),
        "wired to the host"},
       {network("c[0] ? x", receives + "SKIP"),
        "c[0] is placed at 1, so it can only be used for output"},
       {network("c[1] ! 1", receives + "c[1] ? x"), "PROCESSOR 1 must PLACE it on a link"},
       {network("x := 1", receives + "y := x"), "x is read here and changed in parallel"}});
}

TEST_CASE("a PAR that is too large to check is refused, unless it is exempt") {
  const std::string wide = "PAR|  SEQ i = 0 FOR 70000|    b[i] := 0|  b[69999] := 1";
  const std::string repeats =
      "SEQ i = 0 FOR MOSTPOS INT|  PAR|    b[0] := 0|    b[(i /\\ 1) + 1] := 1";
  const std::string array = "[70000]BYTE b :|";
  check_all({{array + wide, "reach their limit at b; exempt it with #PRAGMA SHARED b"},
             {array + repeats, "reach their limit at b"},
             {array + "#PRAGMA SHARED b|" + wide, "accepted"}});
  CHECK(refusal("#OPTION \"A\"\n" + program_with(array + repeats)) == "accepted");
}

TEST_CASE("what is past a limit is refused") {
  check_all(
      {{"x := " + repeated("(", 5000) + "1" + repeated(")", 5000), "nested more than 250 deep"},
       {"x := INT (TRUE" + repeated(" AND TRUE", 5000) + ")", "nested more than 250 deep"},
       {"[100000][100000]INT b :|SKIP", "exceeds 1 GiB"},
       {"PAR i = 0 FOR MOSTPOS INT|  SKIP", "more than 1 GiB"},
       {"PLACED PAR i = 0 FOR 1000000|  PROCESSOR i|    SKIP", "from 1 to 4096 processors"},
       {"PROC q ()|  SKIP|:|" + repeated("PROC q ()|  q ()|:|", 1100) + "q ()",
        "nested more than 1000 deep"},
       {"INLINE PROC q ()|  SKIP|:|" + repeated("INLINE PROC q ()|  SEQ|    q ()|    q ()|:|", 60) +
            "q ()",
        "the program exceeds"}});

  const test::ScratchFolder folder;
  folder.write("b.inc", "#INCLUDE \"a.occ\"\n");
  CHECK_THROWS_WITH(compile(folder.write("a.occ", "#INCLUDE \"b.inc\"\n")),
                    Contains("b.inc:1:10: a.occ includes itself"));
  CHECK_THROWS_WITH(compile(folder.path() / "none.occ"), Contains("none.occ: cannot be read"));
}

}  // namespace
}  // namespace trigsim::toolchain
