#include <catch2/catch.hpp>

#include "firmware/toolchain/compile.hpp"
#include "firmware/toolchain/listing.hpp"
#include "models/base/random.hpp"
#include "models/isa/disassembly.hpp"

namespace trigsim::toolchain {
namespace {

using Catch::Contains;

// The instructions that come from one line, joined by commas.
std::string code_of(const std::string& source, int line, const CompileOptions& options = {}) {
  const isa::ProcessorImage image = compile_text(source, "t.occ", options).processors[0];
  std::string text;
  for (Word at = 0; at < image.bytes.size();) {
    const isa::Disassembled one = isa::disassemble_one(std::span(image.bytes).subspan(at), 0);
    const isa::LineEntry* entry = image.map.line_at(image.code.begin + at);
    if (entry != nullptr && entry->file == 0 && entry->line == line)
      text += (text.empty() ? "" : ", ") + one.text;
    at += one.length;
  }
  return text;
}

const isa::Frame& frame_named(const isa::LineMap& map, const std::string& routine) {
  const auto found = std::ranges::find(map.frames, routine, &isa::Frame::routine);
  REQUIRE(found != map.frames.end());
  return *found;
}

const isa::Variable& variable_named(const isa::Frame& frame, const std::string& name) {
  const auto found = std::ranges::find(frame.variables, name, &isa::Variable::name);
  REQUIRE(found != frame.variables.end());
  return *found;
}

TEST_CASE("expressions are folded, and ordered to need no temporary") {
  const std::string head = "PROC q (VAL INT a, b, INT r)\n  r := ";
  const std::string tail = "\n:\nPROC p ()\n  INT r :\n  q (1, 2, r)\n:\n";
  CHECK(code_of(head + "a + ((3 * 4) - 2)" + tail, 2) == "ldl 1, adc 10, ldl 3, stnl 0");
  CHECK(code_of(head + "a - ((a + b) / (a - b))" + tail, 2) ==
        "ldl 1, ldl 2, add, ldl 1, ldl 2, sub, div, ldl 1, rev, sub, ldl 3, stnl 0");
}

TEST_CASE("segments that cannot overlap are assigned by one move") {
  const auto code = [](const std::string& assignment) {
    return code_of("PROC p ()\n  [99]INT a, b :\n  INT n :\n  " + assignment + "\n:\n", 4);
  };
  CHECK_THAT(code("[a FROM n FOR 4] := [b FOR 4]"), Catch::EndsWith("move"));
  CHECK_THAT(code("[a FROM 4 FOR 4] := [a FOR 4]"), Catch::EndsWith("move"));
  CHECK_THAT(code("[a FROM 3 FOR 4] := [a FOR 4]"), Contains("call"));
}

TEST_CASE("a subscript is checked unless its range is known") {
  const auto loop = [](const std::string& count, const std::string& subscript) {
    return "PROC q ([]INT a)\n  SEQ i = 0 FOR " + count + "\n    a[" + subscript +
           "] := 0\n:\nPROC p ()\n  [9]INT a :\n  q (a)\n:\n";
  };
  CHECK_THAT(code_of(loop("SIZE a", "i"), 3), !Contains("csub0"));
  CHECK_THAT(code_of(loop("SIZE a", "i + 1"), 3), Contains("csub0"));
  CHECK_THAT(code_of(loop("SIZE a", "i - 1"), 3), Contains("csub0"));
  CHECK_THAT(code_of(loop("9", "i"), 3), Contains("csub0"));
  CHECK_THAT(code_of(loop("9", "i"), 3, {.range_checks = false}), !Contains("csub0"));
}

TEST_CASE("the busiest variables and code lie lowest, and large arrays after the code") {
  const isa::ProcessorImage image = compile_text(R"(PROC unreached ()
  SKIP
:
PROC once (INT x)
  x := 0
:
PROC often (INT x)
  x := x + 1
:
PROC p ()
  [20]INT small :
  [5000]INT large :
  CHAN OF INT link :
  PLACE link AT 6 :
  INT busy :
  SEQ
    once (small[0])
    link ? large[0]
    WHILE TRUE
      often (busy)
:
)",
                                                 "t.occ", {.chip = Chip::t414})
                                        .processors[0];
  CHECK(image.workspace.begin == describe(Chip::t414).mem_start);
  CHECK(image.code.end < min_int + describe(Chip::t414).on_chip_bytes);
  CHECK(image.vector_space.begin == image.code.end);
  CHECK(image.memory_needed == image.code.end - min_int + 20000);
  CHECK(std::ranges::count(image.map.frames, "unreached", &isa::Frame::routine) == 0);
  CHECK(frame_named(image.map, "often").code.begin < frame_named(image.map, "once").code.begin);
  CHECK(image.map.describe(frame_named(image.map, "once").code.begin) == "t.occ:5 in once");

  const isa::Frame& entry = frame_named(image.map, "p");
  CHECK(variable_named(entry, "busy").offset == 0);
  CHECK(variable_named(entry, "small").bytes == 80);
  CHECK(variable_named(entry, "large").storage == isa::Variable::Storage::pointer);
  CHECK(variable_named(entry, "link").storage == isa::Variable::Storage::placed);
  CHECK(variable_named(frame_named(image.map, "often"), "x").offset == 1);
}

TEST_CASE("settings are constants, and options choose the chips") {
  CompileOptions options{
      .chip_of = [](int number, Chip in_source) { return number == 7 ? Chip::t414 : in_source; },
      .constants = {{"farm.last_link", std::int64_t{3}},
                    {"farm.on", true},
                    {"farm.name", "abc"},
                    {"farm.gain", 2.5}}};
  const isa::Program program = compile_text(R"(PROC p ()
  CHAN OF INT c, device :
  PLACED PAR
    PROCESSOR 0 T8
      PLACE c AT farm.last.link :
      c ! ((SIZE farm.name) + (INT farm.on)) + (INT TRUNC farm.gain)
    PROCESSOR 7 T8
      PLACE c AT 4 :
      PLACE device AT 2 :
      SKIP
:
)",
                                            "t.occ", options);
  CHECK(program.processors[0].chip == Chip::t800);
  CHECK(program.processors[1].chip == Chip::t414);
  CHECK_THAT(listing(program), Contains("-- t.occ:6 in p\n") && Contains("ldc 6 "));
  CHECK_THAT(map_text(program), Contains("Connect processor 0 link 3 to processor 7 link 0\n"));
  REQUIRE(program.open_links.size() == 2);
  CHECK(program.open_links[1].end == isa::LinkEnd{1, 2});
  CHECK(program.open_links[1].output_channel == "device");
}

TEST_CASE("line ends, tabs and a byte-order mark make no difference") {
  const auto bytes = [](const std::string& source) {
    return compile_text(source, "t.occ").boot_file;
  };
  const auto clean = bytes("PROC p ()\n  INT x :\n  SEQ\n        x := 1\n        x := 2\n:\n");
  CHECK(bytes("\xEF\xBB\xBFPROC p ()\r\n  INT x :\r\n  SEQ\r\n\tx := 1\r\n        x\t:= 2 \r\n:") ==
        clean);
  CHECK(bytes("PROC p ()\r\tINT x :\r\tSEQ\r\t\tx := 1\r\r\t\tx := 2\r:\r\x1A") == clean);
}

TEST_CASE("jumps get the fewest prefixes") {
  const auto jump_over = [](int count, const std::string& jump) {
    std::string source = ".raw\ntop:\n" + (jump == "end" ? "j end\n" : std::string());
    for (int at = 0; at < count; ++at) source += "rev\n";
    return static_cast<int>(
               compile_text(source + (jump == "top" ? "j top\n" : "") + "end:\n", "t.s")
                   .boot_file.size()) -
           count;
  };
  CHECK(jump_over(15, "end") == 1);
  CHECK(jump_over(16, "end") == 2);
  CHECK(jump_over(255, "end") == 2);
  CHECK(jump_over(256, "end") == 3);
  CHECK(jump_over(254, "top") == 2);
  CHECK(jump_over(255, "top") == 3);
}

TEST_CASE("any bytes disassemble to source that gives them back") {
  RandomStream random(1, "bytes");
  for (int round = 0; round < 50; ++round) {
    std::vector<std::uint8_t> bytes(round * 20);
    for (std::uint8_t& byte : bytes)
      byte = random.chance(round % 10 / 10.0) ? 0x20 + random.below(16) : random();
    CHECK(compile_text(raw_listing(bytes), "t.s").boot_file == bytes);
  }
  CHECK(isa::disassemble_one(std::vector<std::uint8_t>{0x4B, 0x2A, 0xFB}, 0).text == "fpuabs");
  CHECK(isa::disassemble_one(std::vector<std::uint8_t>{0x60, 0x0E}, 100).target == 100);
}

TEST_CASE("the assembler reports each faulty line") {
  CHECK_THROWS_WITH(compile_text("-- empty\n", "t.s"), "t.s: there is nothing to assemble");
  CHECK_THROWS_WITH(
      compile_text("  ldx 1\n  j away\n  ldc 1 2\n  .byte 256\n  dup\na:\na:\n", "t.s",
                   {.chip = Chip::t414}),
      Contains("t.s:1:3: expected an instruction") && Contains("t.s:2:5: away is not defined") &&
          Contains("t.s:3:9: expected the end") &&
          Contains("t.s:4:9: expected a number from -128 to 255") &&
          Contains("a t414 has no instruction dup") && Contains("t.s:7:1: a is already in use"));
}

}  // namespace
}  // namespace trigsim::toolchain
