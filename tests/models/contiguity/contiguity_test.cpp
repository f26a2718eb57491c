#include <catch2/catch.hpp>

#include "models/base/input_error.hpp"
#include "models/contiguity/lattice_state.hpp"

namespace trigsim {
namespace {

Images straight_track(int slice, int column, std::initializer_list<int> missing_rows = {}) {
  Images images{};
  for (int row = 0; row < pad_rows; ++row) {
    if (std::ranges::count(missing_rows, row) == 0) images[slice].set(row, column);
  }
  return images;
}

TEST_CASE("a mask is a name or a list of switches, however it is spaced") {
  const Mask w2{{false, -1, 0}, {false, 0, 0}, {false, -1, 1}, {false, 0, 1}};
  CHECK(parse_mask("w2") == w2);
  CHECK(parse_mask("W2") == w2);
  CHECK(parse_mask(" v(-1, 0), V( 0 , 0 )\r\nV(-1,+1)V(0,1) V(0,0), ") == w2);
  CHECK(parse_mask("H(3,-7)") == Mask{{true, 3, -7}});
  CHECK(mask_names() == std::vector<std::string>{"w2", "w3", "w4", "w2h", "slant"});
  for (const std::string& name : mask_names()) CHECK_NOTHROW(parse_mask(name));
}

TEST_CASE("a bad mask is refused with its cause") {
  using Catch::Contains;
  for (const char* text : {"", "w9", "V(0,0", "V(0 0)", "X(0,0)", "V(0,99999999999)"}) {
    CHECK_THROWS_WITH(parse_mask(text, "here"), Contains("here: ") && Contains("(w2, w3"));
  }
  CHECK_THROWS_WITH(parse_mask("V(4,0)"), Contains("V(4,0) is out of reach"));
  CHECK_THROWS_WITH(parse_mask("H(0,-8)"), Contains("H(0,-8) is out of reach"));

  std::string many;
  for (int count = 0; count < 33; ++count) {
    if (count == 32) CHECK(parse_mask(many).size() == 32);
    many += "V(" + std::to_string(count % 7 - 3) + "," + std::to_string(count / 7) + ")";
  }
  CHECK_THROWS_WITH(parse_mask(many), Contains("at most 32"));
}

TEST_CASE("a straight track fires its slice and sectors in 15 steps") {
  const ContiguityProgram w2{parse_mask("w2")};
  CHECK(fill_lattices(straight_track(9, 30), w2) == ContiguityResult{1 << 9, 1 << 2, 15});
  // The mask's second column wraps round to column 0.
  CHECK(fill_lattices(straight_track(0, 143), w2) == ContiguityResult{1, 1 << 11 | 1, 15});
  CHECK(fill_lattices(Images{}, w2) == ContiguityResult{});
}

TEST_CASE("a path survives lone missing hits, but not two in a row") {
  const ContiguityProgram w2{parse_mask("w2")};
  CHECK(fill_lattices(straight_track(3, 7, {0, 2, 4, 15}), w2).slices == 1 << 3);
  CHECK(fill_lattices(straight_track(3, 7, {8, 9}), w2) == ContiguityResult{.steps = 8});
}

TEST_CASE("a step budget flags only the fills that it cuts short") {
  const Images images = straight_track(3, 0);
  CHECK(fill_lattices(images, {parse_mask("w2"), 15}) == ContiguityResult{1 << 3, 1, 15, false});
  CHECK(fill_lattices(images, {parse_mask("w2"), 14}) == ContiguityResult{0, 0, 14, true});
}

TEST_CASE("an inspected lattice has the mask's switches, and is live as far as the gap") {
  for (int column = 0; column < phi_columns; ++column) {
    const int next = (column + 1) % phi_columns;
    const Image image = straight_track(0, column, {8, 9})[0];
    const LatticeState state = inspect_lattice(image, {parse_mask("w2h")});
    LatticeState expected{.horizontal = image};
    for (int row = 0; row < pad_rows; ++row) {
      for (const int at : {column, next}) {
        if (row != 8 && row != pad_rows - 1) expected.vertical.set(row, at);
        if (row <= 8) expected.live.set(row, at);
      }
    }
    for (int at = 0; at < phi_columns; ++at) expected.live.set(0, at);
    REQUIRE(state.vertical == expected.vertical);
    REQUIRE(state.horizontal == expected.horizontal);
    REQUIRE(state.live == expected.live);
  }
}

}  // namespace
}  // namespace trigsim
