#include "tests/models/transputer/vectors.hpp"

namespace trigsim::test::vectors {

Vectors control() {
  const auto loop = [](int count, Word index_left, Word iptr) {
    return Details{.given = {{data, 7}, {data + 4, count}},
                   .left = {{data, index_left}, {data + 4, count - 1}},
                   .iptr = iptr};
  };
  const Cells frame{{w - 16, next}, {w - 12, old_a}, {w - 8, old_b}, {w - 4, old_c}};
  return {
      {{"j"_op, 7}, {}, {}, 3, {.iptr = next + 7}},
      {{"j"_op, -40}, {}, {}, 3, {.iptr = next - 40}},
      {{"cj"_op, 7}, {0}, {0, old_b, old_c}, 4, {.iptr = next + 7}},
      {{"cj"_op, 7}, {min_int}, {old_b, old_c}, 2},
      {{"call"_op, 9}, {}, {next}, 7, {.left = frame, .iptr = next + 9, .wptr = w - 16}},
      {"ret"_op,
       {},
       {old_a, old_b, old_c},
       5,
       {.given = {{w, data}}, .iptr = data, .wptr = w + 16}},
      {"gcall"_op, {data}, {next, old_b, old_c}, 4, {.iptr = data}},
      {{"ajw"_op, -3}, {}, {old_a, old_b, old_c}, 1, {.wptr = w - 12}},
      {"gajw"_op, {other}, {w, old_b, old_c}, 2, {.wptr = other}},
      {"lend"_op, {20, data}, {}, 10, loop(2, 8, next - 20)},
      {"lend"_op, {20, data}, {}, 5, loop(1, 7, next)},
      {"lend"_op, {20, data}, {}, 5, loop(0, 7, next)},
  };
}

Vectors flags() {
  const auto halts = [](bool wanted) {
    return [=](const State& state) { return state.halt_on_error == wanted; };
  };
  const auto boots = [](const State& state) { return state.status == Status::booting; };
  const auto fills = [](Word State::* reg) {
    return Details{.holds = [=](const State& state) { return state.*reg == 77; }};
  };
  const MachineCode error{"seterr"_op};
  const MachineCode halting{"sethalterr"_op};
  return {
      {"seterr"_op, {}, {old_a, old_b, old_c}, 1, {.error = true}},
      {"testerr"_op, {}, {1, old_a, old_b}, 2},
      {"testerr"_op, {}, {0, old_a, old_b}, 3, {.setup = error}},
      {"add"_op, {1, 1}, {2}, 1, {.setup = error, .error = true}},  // the flag is sticky
      {"stoperr"_op, {}, {}, 2},
      {"sethalterr"_op, {}, {old_a, old_b, old_c}, 1, {.holds = halts(true)}},
      {"clrhalterr"_op, {}, {old_a, old_b, old_c}, 1, {.setup = halting, .holds = halts(false)}},
      {"testhalterr"_op, {}, {0, old_a, old_b}, 2},
      {"testhalterr"_op, {}, {1}, 2, {.setup = halting, .holds = halts(true)}},
      {"testpranal"_op, {}, {0, old_a, old_b}, 2},

      // No source times these. We assume one cycle, and for `stoperr` a `stopp` more.
      {"stoperr"_op,
       {},
       {},
       2 + 11,
       {.setup = error, .left = {{w - 4, next}}, .error = true, .yields = true}},
      {"teststd"_op, {77}, {old_b, old_c}, 1, fills(&State::dreg)},
      {"testste"_op, {77}, {old_b, old_c}, 1, fills(&State::ereg)},
      {"teststs"_op, {0x80000080}, {old_b, old_c}, 1, {.error = true, .holds = halts(true)}},
      {"testldd"_op, {}, {77, old_a, old_b}, 1, {.setup = {{"ldc"_op, 77}, "teststd"_op}}},
      {"testlde"_op, {}, {77, old_a, old_b}, 1, {.setup = {{"ldc"_op, 77}, "testste"_op}}},
      {"testlds"_op, {}, {0x80, old_a, old_b}, 1, {.setup = halting}},
      {"testhardchan"_op, {min_int, 0}, {0, old_c}, 1},
      {"start"_op, {}, {}, 1, {.holds = boots}},
      // ispy tells the chips apart by B.
      {"lddevid"_op, {0}, {0, old_b}, 1, {.chip = Chip::t414}},
      {"lddevid"_op, {0}, {0, old_c}, 1, {.chip = Chip::t800}},
  };
}

Vectors processes() {
  const auto sets = [](std::array<Word, 2> Registers::* pointers, int priority) {
    return Details{.holds = [=](const State& s) { return (s.*pointers)[priority] == other; }};
  };
  const auto other_is_last = sets(&Registers::back, 1).holds;
  const auto branches = [](int count) { return Cells{{other, data}, {other + 4, count}}; };
  return {
      {"startp"_op,
       {other, 9},
       {},
       12,
       {.left = {{other - 4, next + 9}, {queued - 8, other}}, .holds = other_is_last}},
      {"runp"_op, {other + 1}, {}, 10, {.left = {{queued - 8, other}}, .holds = other_is_last}},
      {"stopp"_op, {}, {}, 11, {.left = {{w - 4, next}}, .yields = true}},
      {"endp"_op, {other}, {}, 13, {.given = branches(2), .left = branches(1), .yields = true}},
      {"endp"_op, {other}, {}, 13, {.given = branches(1), .iptr = data, .wptr = other}},
      {"ldpri"_op, {}, {1, old_a, old_b}, 1},
      {"sthf"_op, {other}, {old_b, old_c}, 1, sets(&Registers::front, 0)},
      {"sthb"_op, {other}, {old_b, old_c}, 1, sets(&Registers::back, 0)},
      {"stlf"_op, {other}, {old_b, old_c}, 1, sets(&Registers::front, 1)},
      {"stlb"_op, {other}, {old_b, old_c}, 1, sets(&Registers::back, 1)},
      {"saveh"_op,
       {data},
       {old_b, old_c},
       4,
       {.setup = {{"ldc"_op, other}, "sthb"_op}, .left = {{data, nobody}, {data + 4, other}}}},
      {"savel"_op,
       {data},
       {old_b, old_c},
       4,
       {.setup = {{"ldc"_op, other}, "stlb"_op}, .left = {{data, queued}, {data + 4, other}}}},
  };
}

}  // namespace trigsim::test::vectors
