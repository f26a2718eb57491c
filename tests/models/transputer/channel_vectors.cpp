#include "tests/models/transputer/vectors.hpp"

namespace trigsim::test::vectors {
namespace {

constexpr Word partner = other + 1;
constexpr Word buffer = data + 0x40;  // the partner's

// The words of a workspace that an ALT uses, and their values.
constexpr Word choice = w;
constexpr Word alt_state = w - 12;
constexpr Word timer_link = w - 16;
constexpr Word alt_time = w - 20;
constexpr int undecided = -1;
constexpr Word enabling = 0x80000001;
constexpr Word waiting = 0x80000002;
constexpr Word ready = 0x80000003;
constexpr Word time_set = 0x80000001;
constexpr Word time_not_set = 0x80000002;
constexpr Word low_timer_queue = 0x80000028;

// The partner is already there. It is queued, and the channel is left empty.
Details meets(Cells left) {
  left.insert(left.end(), {{channel, nobody}, {queued - 8, other}});
  return {.given = {{channel, partner},
                    {other - 12, buffer},
                    {data, 0x04030201},
                    {data + 4, 0x08070605},
                    {buffer, 0x14131211},
                    {buffer + 4, 0x18171615}},
          .left = std::move(left)};
}

Details waits(Word on, Word pointer, Cells left = {}) {
  left.insert(left.end(), {{on, self}, {w - 12, pointer}, {w - 4, next}});
  return {.left = std::move(left), .yields = true};
}

// An output to an ALT waits too, and queues the ALT only if that was asleep.
Details alerts(Word state, Word queued_next) {
  Details details = waits(channel, w, {{other - 12, ready}, {queued - 8, queued_next}});
  details.given = {{channel, partner}, {other - 12, state}};
  return details;
}

Details turns(Cells given, Cells left, bool yields = false) {
  return {.given = std::move(given), .left = std::move(left), .yields = yields};
}

Details at_time(Word time, Cells given = {}, Cells left = {}, bool yields = false) {
  Details details = turns(std::move(given), std::move(left), yields);
  details.setup = {{"ldc"_op, time}, "sttimer"_op};
  return details;
}

}  // namespace

// The cycles of a process that waits, and of `outword` and `outbyte`, are the Compiler Writer's
// Guide's. docs/accuracy.md says why.
Vectors channels() {
  constexpr Word link_out = 0x80000004;
  constexpr Word link_in = 0x80000014;
  const auto on_link = [](Word link) {
    return Details{.left = {{link, self}, {w - 4, next}}, .yields = true};
  };
  return {
      {"in"_op,
       {8, channel, data},
       {},
       2 * 2 + 19,
       meets({{data, 0x14131211}, {data + 4, 0x18171615}})},
      {"in"_op, {1, channel, data + 1}, {}, 2 * 1 + 19, meets({{data, 0x04031101}})},
      {"in"_op, {8, channel, data}, {}, 20, waits(channel, data)},
      {"in"_op, {8, link_in, data}, {}, 20, on_link(link_in)},
      {"out"_op,
       {5, channel, data},
       {},
       2 * 2 + 19,
       meets({{buffer, 0x04030201}, {buffer + 4, 0x18171605}})},
      {"out"_op, {8, channel, data}, {}, 20, waits(channel, data)},
      {"out"_op, {8, link_out, data}, {}, 20, on_link(link_out)},
      {"outword"_op, {-2, channel}, {}, 25, meets({{buffer, -2}})},
      {"outword"_op, {-2, channel}, {}, 25, waits(channel, w, {{w, -2}})},
      {"outword"_op, {-2, link_out}, {}, 25, on_link(link_out)},
      {"outword"_op, {-2, channel}, {}, 25, alerts(waiting, other)},
      {"outword"_op, {-2, channel}, {}, 25, alerts(enabling, 0)},
      {"outword"_op, {-2, channel}, {}, 25, alerts(ready, 0)},
      {"outbyte"_op, {0x177, channel}, {}, 25, meets({{buffer, 0x14131277}})},
      {"outbyte"_op, {0x77, channel}, {}, 25, waits(channel, w, {{w, 0x77}})},
      {"resetch"_op,
       {channel},
       {partner, old_b, old_c},
       3,
       turns({{channel, partner}}, {{channel, nobody}})},
      {"resetch"_op, {link_in}, {partner}, 3, turns({{link_in, partner}}, {{link_in, nobody}})},
  };
}

Vectors alternatives() {
  const Details unchosen = turns({{choice, undecided}}, {{choice, undecided}});
  return {
      {"alt"_op, {}, {old_a, old_b, old_c}, 2, turns({}, {{alt_state, enabling}})},
      {"enbs"_op, {1}, {1, old_b, old_c}, 3, turns({}, {{alt_state, ready}})},
      {"enbs"_op, {0}, {0}, 3, turns({}, {{alt_state, 0}})},
      {"enbc"_op, {1, channel}, {1, old_c}, 5, turns({}, {{channel, self}, {alt_state, 0}})},
      {"enbc"_op, {1, channel}, {1}, 5, turns({{channel, self}}, {{alt_state, 0}})},
      {"enbc"_op,
       {1, channel},
       {1},
       7,
       turns({{channel, partner}}, {{channel, partner}, {alt_state, ready}})},
      {"enbc"_op, {0, channel}, {0, old_c}, 5, turns({}, {{channel, nobody}})},
      {"altwt"_op, {}, {}, 5, turns({{alt_state, ready}}, {{choice, undecided}})},
      {"altwt"_op,
       {},
       {},
       17,
       turns({{alt_state, enabling}}, {{choice, undecided}, {alt_state, waiting}}, true)},
      {"diss"_op, {9, 1}, {1, old_c}, 4, turns({{choice, undecided}}, {{choice, 9}})},
      {"diss"_op, {9, 1}, {0}, 4, turns({{choice, 0}}, {{choice, 0}})},
      {"diss"_op, {9, 0}, {0}, 4, unchosen},
      {"disc"_op,
       {9, 1, channel},
       {1},
       8,
       turns({{choice, undecided}, {channel, partner}}, {{choice, 9}, {channel, partner}})},
      {"disc"_op,
       {9, 1, channel},
       {0},
       8,
       turns({{choice, undecided}, {channel, self}}, {{choice, undecided}, {channel, nobody}})},
      {"disc"_op,
       {9, 0, channel},
       {0},
       8,
       turns({{choice, undecided}, {channel, partner}}, {{choice, undecided}})},
      {"disc"_op, {9, 1, channel}, {0}, 8, unchosen},
      {"altend"_op, {}, {}, 4, {.given = {{choice, 9}}, .iptr = next + 9}},
  };
}

Vectors timers() {
  const auto timed = [](Word time) {
    return Cells{{alt_state, enabling}, {timer_link, time_set}, {alt_time, time}};
  };
  const Cells asleep{{low_timer_queue, w}, {timer_link, nobody}, {w - 4, next}};
  const Cells woken_at_100{{choice, undecided}, {timer_link, time_set}, {alt_time, 100}};
  const auto starts = [](const State& state) {
    return state.clock_origin == std::array<Word, 2>{100, 100};
  };
  return {
      {"sttimer"_op, {100}, {old_b, old_c}, 1, {.holds = starts}},
      {"ldtimer"_op, {}, {100, old_a, old_b}, 2, at_time(100)},
      {"tin"_op, {99}, {}, 4, at_time(100)},
      {"tin"_op, {max_int}, {}, 4, at_time(min_int)},
      {"tin"_op, {100}, {}, 30, at_time(100, {}, asleep, true)},
      {"tin"_op, {min_int}, {}, 30, at_time(max_int, {}, asleep, true)},
      {"talt"_op, {}, {}, 4, turns({}, {{alt_state, enabling}, {timer_link, time_not_set}})},
      {"enbt"_op,
       {1, 50},
       {1, old_c},
       8,
       turns({{timer_link, time_not_set}}, {{timer_link, time_set}, {alt_time, 50}})},
      {"enbt"_op, {1, 50}, {1}, 8, turns(timed(60), {{alt_time, 50}})},
      {"enbt"_op, {1, min_int}, {1}, 8, turns(timed(max_int), {{alt_time, max_int}})},
      {"enbt"_op, {0, 50}, {0, old_c}, 8, turns(timed(60), {{alt_time, 60}})},
      {"taltwt"_op, {}, {}, 15, at_time(100, timed(99), {{choice, undecided}, {alt_time, 100}})},
      {"taltwt"_op, {}, {}, 48, at_time(100, timed(100), asleep, true)},
      {"dist"_op, {9, 1, 99}, {1}, 23, turns(woken_at_100, {{choice, 9}})},
      {"dist"_op, {9, 1, 100}, {0}, 23, turns(woken_at_100, {{choice, undecided}})},
      {"dist"_op, {9, 0, 99}, {0}, 23, turns(woken_at_100, {{choice, undecided}})},
      {"dist"_op,
       {9, 1, 500},
       {0},
       23,
       turns({{low_timer_queue, w}, {timer_link, nobody}, {alt_time, 501}},
             {{low_timer_queue, nobody}})},
  };
}

}  // namespace trigsim::test::vectors
