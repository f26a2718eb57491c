#include <catch2/catch.hpp>

#include "models/base/input_error.hpp"
#include "sim/formats/pbm.hpp"
#include "sim/formats/rle.hpp"
#include "tests/support/files.hpp"

namespace trigsim {
namespace {

using Catch::Contains;
using namespace std::string_literals;

std::string drawn(const Bitmap& image) {
  std::string text;
  for (int y = 0; y < image.height; ++y) {
    for (const int cell : image.row(y)) text += cell == 1 ? '#' : '.';
    text += '/';
  }
  return text;
}

LifePattern rle(const std::string& text) {
  return read_rle(test::ScratchFolder().write("life.rle", text));
}

std::vector<Bitmap> pbm(const std::string& text) {
  return read_pbm(test::ScratchFolder().write("image.pbm", text));
}

TEST_CASE("a glider reads the same however its RLE file is written") {
  const std::string text =
      GENERATE("#N Glider\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
               "\xEF\xBB\xBF"
               "x=3,y=3\r\nbo$2bo$3o!",
               "bo$2bo$3o!", "X = 3, Y = 3\r\r b o $ 2\rb o $\r#C late\r3o! and some words",
               "x = 0, y = 0\n.A$2.A$3A!");
  CAPTURE(text);
  CHECK(drawn(rle(text).cells) == ".#./..#/###/");
}

TEST_CASE("an RLE file keeps its blank rows, its margins and its rule") {
  const LifePattern pattern = rle("#C x\nx = 12, y = 4, rule = B36/S23\n1\n1o2$o!");
  CHECK(drawn(pattern.cells) == "###########./............/#.........../............/");
  CHECK(parse_life_rule(pattern.rule, "") == LifeRule{0b1001000, 0b1100});
  CHECK(rle("#r 23/36\no!").rule == "23/36");
}

TEST_CASE("a faulty RLE file is refused with its place") {
  CHECK_THROWS_WITH(rle("x = 3, y = 3\nbo$2bo$3"), Contains("cut short"));
  CHECK_THROWS_WITH(rle("#C nothing\n"), Contains("no pattern"));
  CHECK_THROWS_WITH(rle("x = 3, y = 3\nbo$\n2B!"), Contains("life.rle:3: 'B' is not"));
  CHECK_THROWS_WITH(rle("x = 3, y = -1\no!"), Contains("life.rle:1: the header"));
  CHECK_THROWS_WITH(rle("x = 99999999999, y = 1\no!"), Contains("8192 x 8192"));
  CHECK_THROWS_WITH(rle("99999999999o!"), Contains("8192 x 8192"));
  CHECK_THROWS_WITH(rle("8000$8000$o!"), Contains("8192 x 8192"));
}

TEST_CASE("rules are read in each of the usual notations") {
  for (const char* text : {"B3/S23", "b3s23", "S23/B3", "23/3", "Life", "B3 / S32"}) {
    CHECK(parse_life_rule(text, "") == LifeRule{0b1000, 0b1100});
  }
  CHECK(parse_life_rule("B2/S", "") == LifeRule{0b100, 0});
  for (const char* text : {"", "B3", "B9/S23", "B3/S23/C4", "B2-a/S12", "B3/S23H", "90"}) {
    CHECK_THROWS_AS(parse_life_rule(text, ""), InputError);
  }
}

TEST_CASE("an image reads the same however its PBM file is written") {
  const std::string text = GENERATE(
      "P1\n# a comment\n9 2\n0 0 0 0 1 0 1 0 1\n1 1 0 0 0 0 0 0 0\n"s,
      "\xEF\xBB\xBFP1\r\n9 # width\r\n2\r\n000010101110000000"s, "P4\n9 2\n\x0A\x80\xC0\x00"s,
      "P4\r\n9 2\r\n\x0A\xFF\xC0\x7F\r\n"s, "P4 9 2# comment\n\x0A\x80\xC0\x00"s);
  CAPTURE(text);
  const auto images = pbm(text);
  REQUIRE(images.size() == 1);
  CHECK(drawn(images[0]) == "....#.#.#/##......./");
}

TEST_CASE("a PBM file may hold several images") {
  CHECK(drawn(pbm("P4 2 1\n\x80P1 2 1 0 1").at(1)) == ".#/");
}

TEST_CASE("a faulty PBM file is refused with its place") {
  CHECK_THROWS_WITH(pbm(""), Contains("not a PBM image"));
  CHECK_THROWS_WITH(pbm("P2 1 1 255 0"), Contains("grey or coloured"));
  CHECK_THROWS_WITH(pbm("P1\n2 2\n0 1\n2 0"), Contains("image.pbm:4: a pixel must be 0 or 1"));
  CHECK_THROWS_WITH(pbm("P1 2 2 0 1 1"), Contains("ends before all 2 x 2"));
  CHECK_THROWS_WITH(pbm("P4 9 2\nabc"), Contains("ends before all 9 x 2"));
  CHECK_THROWS_WITH(pbm("P1 2 1 0 1 1"), Contains("more pixels"));
  CHECK_THROWS_WITH(pbm("P1 99999999999 1"), Contains("width must be"));
  CHECK_THROWS_WITH(pbm("P1 1 0"), Contains("height must be"));
}

}  // namespace
}  // namespace trigsim
