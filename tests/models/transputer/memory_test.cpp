#include <catch2/catch.hpp>

#include "tests/models/transputer/rig.hpp"

namespace trigsim::test {
namespace {

constexpr Word size = 1 << 16;

Word result_of(const MachineCode& program) {
  Rig rig(program);
  rig.finish();
  return rig.state().areg;
}

MachineCode store(Word address, Word value) {
  return {{"ldc"_op, value}, {"ldc"_op, address}, {"stnl"_op, 0}};
}

MachineCode load(Word address) { return {{"ldc"_op, address}, {"ldnl"_op, 0}}; }

}  // namespace

// MINIX finds the size of memory this way.
TEST_CASE("addresses wrap round at the size of memory") {
  CHECK(result_of(store(Rig::external + size, 77) + load(Rig::external)) == 77);
  CHECK(result_of(store(Rig::external, 77) + load(Rig::external - size)) == 77);
  CHECK(result_of(store(Rig::external + size / 2, 77) + load(Rig::external)) == 0);
}

TEST_CASE("an address that wraps round reaches external memory, not the on-chip RAM") {
  constexpr Word on_chip = min_int + 0x100;
  const MachineCode both = store(on_chip, 1) + store(on_chip + size, 2);
  CHECK(result_of(both + load(on_chip)) == 1);
  CHECK(result_of(both + load(on_chip + 2 * size)) == 2);
}

TEST_CASE("a move runs on over the end of memory") {
  const MachineCode move{
      {"ldc"_op, min_int + size - 4}, {"ldc"_op, Rig::external + 1}, {"ldc"_op, 8}, "move"_op};
  const MachineCode program =
      store(min_int + size - 4, 0x04030201) + store(min_int + size, 0x08070605);
  CHECK(result_of(program + move + load(Rig::external + 4)) == 0x07060504);
}

TEST_CASE("a move by one byte onto itself fills memory") {
  const MachineCode move{
      {"ldc"_op, Rig::external}, {"ldc"_op, Rig::external + 1}, {"ldc"_op, 999}, "move"_op};
  CHECK(result_of(store(Rig::external, 0x5A) + move + load(Rig::external + 996)) == 0x5A5A5A5A);
}

TEST_CASE("a word access ignores the two lowest bits of its address") {
  CHECK(result_of(store(Rig::external + 1, 0x04030201) + load(Rig::external + 3)) == 0x04030201);
}

}  // namespace trigsim::test
