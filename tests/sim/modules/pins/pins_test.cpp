#include <catch2/catch.hpp>

#include "tests/sim/modules/pins/board.hpp"

namespace trigsim::test {
namespace {

using Words = std::vector<Word>;

constexpr Word event_channel = 0x80000020;
constexpr Word high = min_int + 0x280;
constexpr Word low = min_int + 0x2C1;
constexpr Word data = min_int + 0x3000;

const MachineCode stop{"stopp"_op};
const MachineCode spin = MachineCode{{"ldc"_op, 0}}.looped();
const MachineCode await_event{{"ldlp"_op, 1}, {"ldc"_op, event_channel}, {"ldc"_op, 1}, "in"_op};

// Sends A down link 0.
const MachineCode report{"mint"_op, "rev"_op, "outword"_op};

MachineCode sleep_until_after(int tick) { return {{"ldc"_op, tick}, "tin"_op}; }

// Boots a few bytes that send these registers down a link, and then stop.
void boot_reporter(Board& board, int link, const MachineCode& first = {}) {
  const MachineCode code =
      MachineCode{{"stl"_op, 6}, {"stl"_op, 7}, {"stl"_op, 8}, {"ajw"_op, 6}} + first +
      MachineCode{{"ldlp"_op, 0}, {"ldc"_op, min_int + 4 * link}, {"ldc"_op, 24}, "out"_op} + stop;
  board.link[link].write(std::array{static_cast<std::uint8_t>(code.size())});
  board.link[link].write(code.bytes);
  for (int count = 0; count < 6; ++count) board.receive(link);
}

// For `boot_reporter`, after A, B and C.
const MachineCode read_flags{"testpranal"_op, {"stl"_op, 3}, "testerr"_op,
                             {"stl"_op, 4},   "ldtimer"_op,  {"stl"_op, 5}};

}  // namespace

TEST_CASE("an event wakes a high-priority process in 19 cycles, and is acknowledged") {
  const MachineCode handler = await_event + MachineCode{"seterr"_op, "testerr"_op};
  const Log log = run_on_both_engines([&](Board& board) {
    board.boot(spawn(handler.looped(), high) + MachineCode{{"ldc"_op, 0}, "rev"_op}.looped());
    for (const Time start : {1ms, 2ms}) {
      Board::wait_until(start);
      board.event_request.write(true);
      Board::wait_until(start + 100us);
      board.event_request.write(false);
    }
  });
  REQUIRE(log.acknowledge_edges.size() == 4);
  REQUIRE(log.error_edges.size() == 4);
  for (int pulse = 0; pulse < 2; ++pulse) {
    const Time start = (pulse + 1) * 1ms;
    CHECK(TimeWindow{start, start + 1us}.contains(log.acknowledge_edges[2 * pulse]));
    CHECK(TimeWindow{start + 100us, start + 101us}.contains(log.acknowledge_edges[2 * pulse + 1]));
    // The instruction in hand takes up to four cycles more, and `seterr` two.
    CHECK(TimeWindow{21 * 50ns, 26 * 50ns}.contains(log.error_edges[2 * pulse] - start));
  }
}

TEST_CASE("an event request waits for a process, and counts once however long it is held") {
  const Log log = run_on_both_engines([&](Board& board) {
    board.event_request.write(true);
    board.boot(sleep_until_after(15) + await_event + MachineCode{"ldtimer"_op} + report +
               await_event + MachineCode{"seterr"_op} + stop);
    board.receive();
  });
  CHECK(log.words == Words{16});
  REQUIRE(log.acknowledge_edges.size() == 1);
  CHECK(log.acknowledge_edges[0] > 16 * 64us);
  CHECK(log.error_edges.empty());
}

TEST_CASE("an ALT wakes for the event pin and for a link, and takes nothing itself") {
  MachineCode choose{"alt"_op};
  constexpr std::array<Word, 2> channels{event_channel, 0x80000018};
  for (const Word channel : channels) choose += {{"ldc"_op, channel}, {"ldc"_op, 1}, "enbc"_op};
  choose += {"altwt"_op};
  for (const Word channel : channels) {
    choose += {{"ldc"_op, channel}, {"ldc"_op, 1}, {"ldc"_op, channel}, "disc"_op};
  }
  // The offset of each guard is its channel, so the choice names the channel to read.
  choose += {{"ldl"_op, 0}, {"stl"_op, 2}, {"ldlp"_op, 1}, {"ldl"_op, 2}, {"ldc"_op, 1}, "in"_op};
  const Log log = run_on_both_engines([&](Board& board) {
    board.boot((choose + MachineCode{{"ldl"_op, 2}} + report).looped());
    Board::wait_until(1ms);
    board.link[2].write(std::array<std::uint8_t, 1>{7});
    board.receive();
    Board::wait_until(2ms);
    board.event_request.write(true);
    board.receive();
  });
  CHECK(log.words == Words{channels[1], channels[0]});
  CHECK(log.acknowledge_edges.size() == 1);
}

TEST_CASE("the error pin follows the flag") {
  const Log log = run_on_both_engines([](Board& board) {
    board.boot(MachineCode{"seterr"_op, {"ldc"_op, 1000}, "shl"_op, "testerr"_op} + stop);
  });
  REQUIRE(log.error_edges.size() == 2);
  CHECK(log.error_edges[1] - log.error_edges[0] == (3 + 1003 + 4) * 50ns);
}

TEST_CASE("a halted chip finishes its output, and keeps Error through a reset") {
  const MachineCode fail{"sethalterr"_op, "mint"_op, {"adc"_op, -1}};
  Status halted{};
  const Log log = run_on_both_engines([&](Board& board) {
    board.boot(spawn(fail + spin, low) + MachineCode{{"ldc"_op, 77}} + report + spin);
    Board::wait_until(1ms);
    halted = board.chip.settle().status();
    board.receive();
    board.pulse_reset();
    boot_reporter(board, 0, read_flags);
  });
  CHECK(halted == Status::halted_on_error);
  CHECK(log.words.at(0) == 77);
  CHECK(log.words.at(2) == low);
  CHECK(log.words.at(5) == 0);
  REQUIRE(log.error_edges.size() == 2);
  CHECK(log.error_edges[1] > 1ms);
  CHECK_FALSE(log.state.halt_on_error);
}

TEST_CASE("a reset stops a running chip and keeps its memory") {
  const MachineCode count{{"ldl"_op, 1}, {"adc"_op, 1}, {"stl"_op, 1}};
  const Log log = run_on_both_engines([&](Board& board) {
    board.boot(count.looped());
    Board::wait_until(2ms);
    board.pulse_reset();
    board.peek(0, Board::workspace + 4);
    Board::wait_until(3ms);
    board.peek(0, Board::workspace + 4);
    boot_reporter(board, 0, read_flags);
  });
  // A pass takes 8 cycles, and booting some 30 us.
  CHECK(log.words.at(0) == Approx(2000 * 20 / 8).margin(100));
  CHECK(log.words.at(1) == log.words.at(0));
  CHECK(log.words.at(5) == 0);  // not analysed
}

TEST_CASE("analyse stops a process at its next jump, and keeps its state for a debugger") {
  const MachineCode start = spawn(spin, low);
  const MachineCode work{{"ldc"_op, 2000}, "shl"_op};
  const MachineCode read_queue{{"ldc"_op, data}, "savel"_op, {"ldc"_op, data}, {"ldnl"_op, 0},
                               {"stl"_op, 4},    "mint"_op,  "stlf"_op};
  const Log log = run_on_both_engines([&](Board& board) {
    board.boot(start + work.looped());
    Board::wait_until(700us);
    board.analyse.write(true);
    Board::wait_until(1ms);
    board.pulse_reset();
    board.analyse.write(false);
    boot_reporter(board, 1, read_flags + read_queue);
  });
  const Word jump = Board::code + start.size() + work.size();
  CHECK(log.words == Words{jump, Board::workspace + 1, 0x80000014, 1, low - 1, 11});
}

TEST_CASE("peek and poke work on any link, until one boots the chip") {
  const Log log = run_on_both_engines([](Board& board) {
    board.poke(0, data, 0x12345678);
    board.poke(3, data + 4, 9);
    board.peek(2, data);
    board.peek(0, data + 4);
    boot_reporter(board, 3, {{"ldlp"_op, -6}, {"stl"_op, 3}, "ldpri"_op, {"stl"_op, 4}});
  });
  CHECK(log.words.at(0) == 0x12345678);
  CHECK(log.words.at(1) == 9);
  CHECK(log.words.at(4) == 0x8000001C);       // the boot link's input channel
  CHECK(log.words.at(5) == 0x80000070 + 24);  // the first word after the 23 bytes of code
  CHECK(log.words.at(6) == 1);
}

TEST_CASE("a T414 boots at its own MemStart, and holds a byte from another link meanwhile") {
  const MachineCode code{{"ajw"_op, 6}, {"ldc"_op, 0},  "ldpi"_op,
                         {"stl"_op, 1}, {"ldlp"_op, 1}, {"ldc"_op, min_int + 0x14},
                         {"ldc"_op, 1}, "in"_op,        {"ldl"_op, 1}};
  const Log log = run_on_both_engines(
      [&](Board& board) {
        board.link[0].write(std::array{static_cast<std::uint8_t>((code + report + stop).size())});
        board.link[1].start_output(std::array<std::uint8_t, 1>{0}, now() + 1us);
        Board::wait_until(100us);
        board.log.words.push_back(board.link[1].bytes_sent());
        board.link[0].write((code + report + stop).bytes);
        board.receive();
        board.log.words.push_back(board.link[1].bytes_sent());
      },
      {.chip = Chip::t414});
  CHECK(log.words == Words{0, 0x80000000, 1});
  CHECK(log.state.iptr == 0x80000048 + (code + report + stop).size());
}

TEST_CASE("a chip boots from the top of its ROM after each reset, and cannot write to it") {
  const MachineCode overwrite{{"ldc"_op, 0}, {"ldc"_op, 0x7FFFFFFC}, {"stnl"_op, 0}};
  const MachineCode body = MachineCode{{"ldlp"_op, 0}, {"ajw"_op, 8}} + report + overwrite +
                           MachineCode{"ldpri"_op} + report + stop;
  const Log log = run_on_both_engines(
      [](Board& board) {
        for (int boots = 0; boots < 2; ++boots) {
          board.receive();
          board.receive();
          board.pulse_reset();
        }
      },
      {.rom = body.looped().bytes});
  CHECK(log.words == Words{0x80000070, 1, 0x80000070, 1});
}

TEST_CASE("the instruction start makes the chip wait to be booted again") {
  const Log log = run_on_both_engines([](Board& board) {
    board.boot(spawn(MachineCode{"seterr"_op}, low) +
               MachineCode{{"ldc"_op, 77}, {"stl"_op, 1}, "start"_op});
    Board::wait_until(1ms);
    board.peek(2, Board::workspace + 4);
    boot_reporter(board, 1);
  });
  CHECK(log.words.at(0) == 77);
  CHECK(log.words.at(3) == 0x80000014);
  CHECK(log.error_edges.empty());
}

}  // namespace trigsim::test
