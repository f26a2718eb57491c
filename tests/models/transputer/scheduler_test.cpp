#include <catch2/catch.hpp>

#include "tests/models/transputer/rig.hpp"

// At 20 MHz, from on-chip memory.
namespace trigsim::test {
namespace {

constexpr Cycle microsecond = 20;
constexpr Cycle period = 1024 * microsecond;

constexpr Word high = min_int + 0x280;
constexpr Word second_high = min_int + 0x2C0;
constexpr Word low = min_int + 0x301;
constexpr Word second_low = min_int + 0x341;
constexpr Word diary = min_int + 0x100;
constexpr Word channel = min_int + 0x104;

const MachineCode stop{"stopp"_op};

// Appends a decimal digit to the diary.
MachineCode note(int digit) {
  return {{"ldc"_op, diary}, {"ldnl"_op, 0},    {"ldc"_op, 10}, "prod"_op,
          {"adc"_op, digit}, {"ldc"_op, diary}, {"stnl"_op, 0}};
}

MachineCode sleep_until_after(Word time) { return {{"ldc"_op, time}, "tin"_op}; }
MachineCode spin() { return MachineCode{{"ldc"_op, 0}}.looped(); }

Word diary_after(const MachineCode& program, Cycle cycles = 10 * period) {
  const Engine engine = GENERATE(Engine::reference, Engine::fast);
  Rig rig(program, {.engine = engine});
  rig.run_to(cycles);
  return rig.word(diary);
}

// From the tick that wakes a high-priority process to its first instruction.
Cycle latency_during(const MachineCode& work, Cycle phase) {
  const MachineCode sleep = sleep_until_after(99);
  const MachineCode start = spawn(sleep + stop, high);
  const MachineCode delay{{"ldc"_op, phase}, "shl"_op};
  Rig rig(start + delay + work.looped());
  rig.run_to_offset(start.size() - stop.size());
  return rig.state().cycles - (rig.state().clocks_started + 100 * microsecond);
}

Cycle worst_latency_during(const MachineCode& work) {
  Cycle worst = 0;
  for (Cycle phase = 0; phase < 100; ++phase) worst = std::max(worst, latency_during(work, phase));
  return worst;
}

// The cycles at which the running process changes.
std::vector<Cycle> switches(const MachineCode& program) {
  Rig rig(program);
  std::vector<Cycle> cycles;
  rig.run_to(1000);
  for (Word wptr = rig.state().wptr; rig.state().cycles < 7 * period; rig.processor.step()) {
    if (std::exchange(wptr, rig.state().wptr) != rig.state().wptr) {
      cycles.push_back(rig.state().cycles);
    }
  }
  return cycles;
}

}  // namespace

TEST_CASE("a high-priority process runs at once, and low ones in their order") {
  CHECK(diary_after(spawn(note(4) + stop, low) + spawn(note(5) + stop, second_low) + note(1) +
                    spawn(note(2) + stop, high) + note(3) + stop) == 12345);
}

TEST_CASE("a high-priority process is neither interrupted nor timesliced") {
  const MachineCode wait_5ms = MachineCode{"ldtimer"_op, {"ldc"_op, 5000}, "gt"_op, {"j"_op, 0}};
  const MachineCode first =
      spawn(note(2) + stop, second_high) + wait_5ms.looped("cj"_op) + note(1) + stop;
  CHECK(diary_after(spawn(first, high) + note(3) + stop) == 123);
}

TEST_CASE("address zero is a workspace like any other") {
  CHECK(diary_after(spawn(sleep_until_after(3) + note(3) + stop, 0 | 1) +
                    spawn(note(2) + stop, low) + note(1) + stop) == 123);
}

TEST_CASE("low-priority processes take turns of one to two periods of 1024 us") {
  const std::vector<Cycle> cycles = switches(spawn(spin(), low) + spin());
  REQUIRE(cycles.size() == 3);
  for (int turn = 0; turn < 3; ++turn) {
    CHECK(cycles[turn] >= 2 * (turn + 1) * period);
    CHECK(cycles[turn] < 2 * (turn + 1) * period + 40);
  }
}

TEST_CASE("only j and lend end a timeslice") {
  const MachineCode counted = MachineCode{{"ldc"_op, 1 << 30}, {"stl"_op, 2}} +
                              MachineCode{{"ldlp"_op, 1}, {"ldc"_op, 4}, "lend"_op};
  CHECK(switches(spawn(spin(), low) + counted).size() == 3);
  CHECK(switches(spawn(spin(), low) + MachineCode{{"ldc"_op, 0}}.looped("cj"_op)).empty());
}

TEST_CASE("an interrupt takes the data sheet's 19 cycles, and at most 58") {
  MachineCode short_steps;
  for (int count = 0; count < 500; ++count) short_steps += {"rev"_op};
  CHECK(latency_during(short_steps, 0) == 19);
  CHECK(worst_latency_during({{"ldc"_op, 7}, {"ldc"_op, 3}, "div"_op}) == 58);
}

TEST_CASE("an interrupt waits for the FPU and for a long shift") {
  const Cycle with_fpu = worst_latency_during({"fpldzerodb"_op, "fpusqrtstep"_op});
  CHECK(with_fpu > 42);
  CHECK(with_fpu <= 78);
  CHECK(latency_during({{"ldc"_op, 5000}, "shl"_op}, 0) > 3000);
}

TEST_CASE("a long move is interrupted, and still takes all its cycles") {
  const MachineCode move{
      {"ldc"_op, Rig::external}, {"ldc"_op, Rig::external + 8000}, {"ldc"_op, 8000}, "move"_op};
  CHECK(latency_during(move, 0) <= 58);

  const auto cycles_with_wake_at = [&](Word time) {
    return Rig(spawn(sleep_until_after(time) + stop, high) + move).finish();
  };
  CHECK(cycles_with_wake_at(0xFF) - cycles_with_wake_at(0xFFF) == Approx(40).margin(10));
}

TEST_CASE("interrupts at any phase leave a process its prefixes, stacks, mode and flags") {
  const Engine engine = GENERATE(Engine::reference, Engine::fast);
  const MachineCode meddle{"ldtimer"_op,    {"adc"_op, 5},   "tin"_op,      "fpldzerosn"_op,
                           "fpldzerosn"_op, "fpldzerosn"_op, "fpdiv"_op,    "seterr"_op,
                           "sethalterr"_op, {"ldl"_op, 1},   {"adc"_op, 1}, {"stl"_op, 1}};
  // It sums 0x12345 and a third, rounded up to a whole number, 2000 times.
  const MachineCode third{{"ldc"_op, 1},  {"stl"_op, 3}, {"ldlp"_op, 3}, "fpi32tor64"_op,
                          {"ldc"_op, 3},  {"stl"_op, 3}, {"ldlp"_op, 3}, "fpi32tor64"_op,
                          "fpdiv"_op,     "fpurp"_op,    "fpint"_op,     {"ldlp"_op, 3},
                          "fpstnli32"_op, "fpchkerr"_op};
  const MachineCode sum{{"ldl"_op, 1}, {"ldl"_op, 3}, {"ldc"_op, 0x12345}, "add"_op,
                        "add"_op,      {"stl"_op, 1}, {"ldl"_op, 2},       {"adc"_op, 1},
                        {"stl"_op, 2}, {"ldl"_op, 2}, {"eqc"_op, 2000}};
  const MachineCode flags{"testerr"_op, {"stl"_op, 4}, "testhalterr"_op, {"stl"_op, 5}};
  Rig rig(spawn(meddle.looped(), high) + (third + sum).looped("cj"_op) + flags + stop,
          {.engine = engine});
  rig.run_to(1'000'000);
  CHECK(rig.local(1) == 2000 * 0x12346);
  CHECK(rig.local(4) == 1);
  CHECK(rig.local(5) == 0);
  CHECK(rig.word(high + 4) > 2000);
}

TEST_CASE("an interrupted process lies in the reserved words") {
  const MachineCode start = spawn(sleep_until_after(10) + spin(), high);
  const MachineCode fill{{"ldc"_op, 3}, {"ldc"_op, 2}, {"ldc"_op, 0}};
  Rig rig(start + fill + MachineCode{}.looped("cj"_op));
  rig.run_to(1000);
  CHECK(rig.word(min_int + 0x2C) == Rig::on_chip_workspace + 1);
  CHECK(rig.word(min_int + 0x30) == Rig::on_chip_code + start.size() + fill.size());
  CHECK(rig.word(min_int + 0x34) == 0);
  CHECK(rig.word(min_int + 0x38) == 2);
  CHECK(rig.word(min_int + 0x3C) == 3);
}

TEST_CASE("the clocks tick every 1 and 64 us at any processor speed") {
  const int speed = GENERATE(15, 20, 25, 30);
  const MachineCode read{"ldtimer"_op, {"stl"_op, 1}, "stopp"_op};
  Rig rig(MachineCode{{"ldc"_op, 6400 * speed}, "shl"_op} + spawn(read, high) + read,
          {.config = {.clock = megahertz(speed)}});
  rig.run_to(1'000'000);
  CHECK(rig.word(high + 4) == Approx(6402).margin(2));
  CHECK(rig.local(1) == 100);
}

TEST_CASE("each priority has its own timer queue, in the order of waking") {
  const MachineCode program = spawn(sleep_until_after(3) + note(5) + stop, low) +
                              spawn(sleep_until_after(1) + note(2) + stop, second_low) +
                              spawn(sleep_until_after(200) + note(4) + stop, high) +
                              spawn(sleep_until_after(100) + note(1) + stop, second_high) +
                              sleep_until_after(2) + note(3) + stop;
  CHECK(diary_after(program) == 12345);
  Rig rig(program);
  rig.run_to(50 * microsecond);
  CHECK(rig.word(min_int + 0x24) == second_high);
  CHECK(rig.word(min_int + 0x28) == second_low - 1);
}

TEST_CASE("a wait ends at the first tick after its time, across the clock's wrap too") {
  const Word start = GENERATE(0U, 0x7FFFFFFEU, 0xFFFFFFFEU);
  Rig rig(MachineCode{{"ldc"_op, start}, "sttimer"_op} + sleep_until_after(start + 4) +
          MachineCode{"ldtimer"_op});
  const Cycle cycles = rig.finish();
  CHECK(rig.state().areg == start + 5);
  CHECK(cycles == Approx(5 * 64 * microsecond + 20).margin(15));
  CHECK(rig.state().idle_cycles > cycles - 100);
}

TEST_CASE("an ALT takes a message that comes in time, and otherwise its timeout") {
  const auto [sent_at, expected] = GENERATE(table<Word, Word>({{2, 123}, {20, 4}}));
  const MachineCode receive =
      note(1) + MachineCode{{"ldlp"_op, 1}, {"ldc"_op, channel}, {"ldc"_op, 4}, "in"_op} + note(2) +
      stop;
  const MachineCode choose{"talt"_op,      {"ldc"_op, channel}, {"ldc"_op, 1},
                           "enbc"_op,      {"ldc"_op, 10},      {"ldc"_op, 1},
                           "enbt"_op,      "taltwt"_op,         {"ldc"_op, channel},
                           {"ldc"_op, 1},  {"ldc"_op, 0},       "disc"_op,
                           {"ldc"_op, 10}, {"ldc"_op, 1},       {"ldc"_op, receive.size()},
                           "dist"_op,      "altend"_op};
  const MachineCode send = sleep_until_after(sent_at) +
                           MachineCode{{"ldc"_op, channel}, {"ldc"_op, 9}, "outword"_op} + note(3) +
                           stop;
  CHECK(diary_after(MachineCode{"mint"_op, {"ldc"_op, channel}, {"stnl"_op, 0}} + spawn(send, low) +
                    choose + receive + note(4) + stop) == expected);
}

TEST_CASE("the chip halts when Error becomes set while HaltOnError is") {
  const MachineCode overflow{"mint"_op, {"adc"_op, -1}};
  const MachineCode halting{"sethalterr"_op};
  const MachineCode rest = note(2) + stop;
  CHECK(diary_after(note(1) + overflow + rest) == 12);
  CHECK(diary_after(note(1) + overflow + halting + overflow + rest) == 12);
  CHECK(diary_after(spawn(rest, low) + note(1) + halting + overflow + rest) == 1);
  CHECK(diary_after(note(1) + halting + spawn(overflow + rest, high) + rest) == 1);
}

}  // namespace trigsim::test
