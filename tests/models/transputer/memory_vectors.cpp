#include "tests/models/transputer/vectors.hpp"

namespace trigsim::test::vectors {
namespace {

constexpr Word target = data + 0x40;

// Counting bytes at `data`, which an instruction turns into `left`.
Details from_counting(Cells left) {
  return {.given = {{data, 0x04030201}, {data + 4, 0x08070605}, {data + 8, 0x0C0B0A09}},
          .left = std::move(left)};
}

// Two rows of a picture with gaps, eight bytes apart, go over two solid rows four bytes apart.
Details overlay(Word first_row, Word second_row) {
  return {.given = {{data, 0x04030001}, {data + 8, 0x00000605}, {target, -1}, {target + 4, -1}},
          .setup = {{"ldc"_op, 8}, {"ldc"_op, 4}, {"ldc"_op, 2}, "move2dinit"_op},
          .left = {{target, first_row}, {target + 4, second_row}}};
}

}  // namespace

Vectors addressing() {
  return {
      {{"ldc"_op, 9}, {}, {9, old_a, old_b}, 1},
      {{"ldc"_op, 0x12345678}, {}, {0x12345678}, 1},
      {{"ldc"_op, -257}, {}, {-257}, 1},
      {"mint"_op, {}, {0x80000000, old_a, old_b}, 1},
      {"rev"_op, {}, {old_b, old_a, old_c}, 1},
      {{"ldl"_op, 3}, {}, {77, old_a, old_b}, 2, {.given = {{w + 12, 77}}}},
      {{"stl"_op, -20}, {77}, {old_b, old_c}, 1, {.left = {{w - 80, 77}}}},
      {{"ldlp"_op, -2}, {}, {w - 8, old_a, old_b}, 1},
      {{"ldnl"_op, 1}, {data}, {0x08070605, old_b, old_c}, 2, from_counting({})},
      {{"stnl"_op, 2}, {data, 77}, {old_c}, 2, {.left = {{data + 8, 77}}}},
      {{"ldnlp"_op, 2}, {data}, {data + 8, old_b, old_c}, 1},
      {{"ldnlp"_op, 1}, {data + 1}, {data + 5}, 1},  // MINIX does this
      {{"ldnlp"_op, 1}, {max_int - 3}, {min_int}, 1},
      {"ldpi"_op, {-6}, {next - 6, old_b, old_c}, 2},
      {"bsub"_op, {max_int, 2}, {min_int + 1, old_c}, 1},
      {"wsub"_op, {data, -3}, {data - 12, old_c}, 2},
      {"bcnt"_op, {-3}, {-12, old_b, old_c}, 2},
      {"wcnt"_op, {14}, {3, 2, old_b}, 5},
      {"wcnt"_op, {-1}, {-1, 3}, 5},
      {"lb"_op, {data + 2}, {0xFE, old_b, old_c}, 5, {.given = {{data, 0x11FE2233}}}},
      {"sb"_op, {data + 1, 0x1FF}, {old_c}, 4, from_counting({{data, 0x0403FF01}})},

      {"move"_op,
       {8, target, data},
       {},
       2 * 2 + 8,
       from_counting({{target, 0x04030201}, {target + 4, 0x08070605}, {target + 8, 0}})},
      {"move"_op, {1, target + 2, data + 5}, {}, 2 * 1 + 8, from_counting({{target, 0x00060000}})},
      {"move"_op,
       {6, target + 3, data + 3},
       {},
       2 * 3 + 8,
       from_counting({{target, 0x04000000}, {target + 4, 0x08070605}, {target + 8, 0x09}})},
      {"move"_op, {64, target, data}, {}, 2 * 16 + 8, from_counting({{target + 8, 0x0C0B0A09}})},
      {"move"_op, {0, target, data}, {}, 8, from_counting({{target, 0}})},
      // Programs fill memory with a move onto itself.
      {"move"_op, {8, data + 4, data}, {}, 2 * 2 + 8, from_counting({{data + 8, 0x04030201}})},
  };
}

Vectors block_moves_2d() {
  constexpr int cycles = (2 * 1 + 23) * 2;
  const auto initialised = [](const State& state) { return state.move_2d == Move2d{2, 4, 8}; };
  return only_on(
      Chip::t800,
      {
          {"move2dinit"_op, {2, 4, 8}, {}, 8, {.holds = initialised}},
          {"move2dall"_op, {3, target, data}, {}, cycles, overlay(0xFF030001, 0xFF000605)},
          {"move2dnonzero"_op, {3, target, data}, {}, cycles, overlay(0xFF03FF01, 0xFFFF0605)},
          {"move2dzero"_op, {3, target, data}, {}, cycles, overlay(0xFFFF00FF, 0xFF00FFFF)},
      });
}

}  // namespace trigsim::test::vectors
