#include <catch2/catch.hpp>

#include "tests/models/transputer/rig.hpp"

// Corners of the hardware that real programs turn out to rely on.
namespace trigsim::test {
namespace {

constexpr Word size = 1 << 16;

TEST_CASE("an address that wraps round misses the on-chip RAM") {
  const Engine engine = GENERATE(Engine::reference, Engine::fast);
  const Word alias = Rig::on_chip_workspace + size;
  const MachineCode loop{{"ldc"_op, 5},     {"stl"_op, 0},  {"ldc"_op, 7},
                         {"ldc"_op, alias}, {"stnl"_op, 0}, {"ldc"_op, alias + size},
                         {"ldnl"_op, 0},    {"stl"_op, 1},  {"ldl"_op, 0},
                         {"stl"_op, 2}};
  Rig rig(loop.looped(), {.engine = engine});
  rig.run_to(50'000);
  CHECK(rig.local(1) == 7);
  CHECK(rig.local(2) == 5);
}

TEST_CASE("a process that waits on a link loses only one word below its workspace") {
  Rig rig({{"ldc"_op, 9}, {"stl"_op, -3}, "mint"_op, {"ldc"_op, 1}, "outword"_op});
  rig.run_to(1000);
  CHECK(rig.word(min_int) == (Rig::on_chip_workspace | 1));
  CHECK(rig.local(-3) == 9);
}

TEST_CASE("an ALT of high priority finds the process that woke it in the save area") {
  const Word channel = min_int + 0x100;
  const Word kernel = min_int + 0x300;
  const MachineCode serve{"alt"_op,       {"ldc"_op, channel}, {"ldc"_op, 1},   "enbc"_op,
                          "altwt"_op,     "mint"_op,           {"ldnl"_op, 11}, {"stl"_op, 1},
                          {"ldlp"_op, 2}, {"ldc"_op, channel}, {"ldc"_op, 4},   "in"_op,
                          "stopp"_op};
  const MachineCode call{{"ldc"_op, channel}, {"ldc"_op, 42}, "outword"_op, {"ldl"_op, 1},
                         {"adc"_op, 1},       {"stl"_op, 1},  "stopp"_op};
  Rig rig(MachineCode{"mint"_op, {"ldc"_op, channel}, {"stnl"_op, 0}} + spawn(serve, kernel) +
          call);
  rig.run_to(2000);
  CHECK(rig.word(kernel + 4) == (Rig::on_chip_workspace | 1));
  CHECK(rig.word(kernel + 8) == 42);
  CHECK(rig.local(1) == 1);  // it went on once, from the queue
}

}  // namespace
}  // namespace trigsim::test
