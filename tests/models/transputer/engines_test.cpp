#include <catch2/catch.hpp>

#include "tests/models/transputer/rig.hpp"
#include "tests/support/random_code.hpp"

namespace trigsim::test {
namespace {

constexpr Word memory_bytes = 1 << 15;

// Either the code or a workspace lies across the edge of on-chip memory.
Word edge_of(Chip chip) { return min_int + describe(chip).on_chip_bytes; }
bool code_on_edge(std::uint64_t seed) { return seed % 4 == 1; }

bool agree(const Rig& one, const Rig& other) {
  return one.state() == other.state() && one.processor.memory().read(min_int, memory_bytes) ==
                                             other.processor.memory().read(min_int, memory_bytes);
}

// Pairs of processes that work and pass messages, at both priorities, with workspaces on chip,
// off it and across the edge. With `wild`, stray stores can land anywhere, code included.
MachineCode random_program(std::uint64_t seed, Chip chip, bool wild) {
  const Word edge = edge_of(chip);
  RandomCode random(seed, chip, wild ? 0 : min_int + (seed % 7 < 3 ? 0x380 : 0x4000),
                    wild ? 1 << 17 : 0x200);
  const std::array workspaces{code_on_edge(seed) ? edge - 0x200 : edge - 24, min_int + 0x200,
                              min_int + 0x5000, min_int + 0x300};
  MachineCode program;
  for (int pair = 0; pair < 2; ++pair) {
    const Word channel = min_int + 0x100 + 4 * pair;
    const int bytes = std::array{1, 4, 4, 7, 12}[random.below(5)];
    program += {"mint"_op, {"ldc"_op, channel}, {"stnl"_op, 0}};
    MachineCode producer = random.work(1 + random.below(12));
    producer += random.output(channel, bytes);
    MachineCode consumer = random.work(1 + random.below(12));
    consumer += random.input(channel, bytes);
    program += spawn(producer.looped(), workspaces[2 * pair] | 1);
    program += spawn(consumer.looped(), workspaces[2 * pair + 1] | (random.below(3) > 0 ? 1 : 0));
  }
  // Without a process that never waits, the processor often falls idle.
  return program += seed % 3 == 1 ? MachineCode{"stopp"_op} : random.work(20).looped();
}

struct Pair {
  Pair(std::uint64_t seed, bool wild) : Pair(seed, wild, seed % 3 == 0 ? Chip::t414 : Chip::t800) {}
  Pair(std::uint64_t seed, bool wild, Chip chip)
      : program(random_program(seed, chip, wild)),
        options{.config = {.chip = chip,
                           .clock = megahertz(seed % 2 == 0 ? 20 : 30),
                           .memory_bytes = memory_bytes,
                           .memory_cycles = 3 + static_cast<int>(seed % 4)},
                .code = code_on_edge(seed) ? edge_of(chip) - 0x100 : Rig::external,
                .wptr = min_int + 0x6000},
        reference(program, options),
        fast(program, {options.config, Engine::fast, options.code, options.wptr}) {}

  MachineCode program;
  Rig::Options options;
  Rig reference;
  Rig fast;
};

}  // namespace

TEST_CASE("both engines run random programs alike, wherever they are stopped") {
  const std::uint64_t seed = GENERATE(range(0, 120));
  CAPTURE(seed);
  const bool wild = seed % 5 == 4;
  Pair pair(seed, wild);
  RandomStream random(seed, "stops");
  for (Cycle limit = 0; limit < 600'000;) {
    limit += 1 + random.below(1 << random.below(18));
    pair.reference.run_to(limit);
    pair.fast.run_to(limit);
    REQUIRE(agree(pair.reference, pair.fast));
  }
#ifdef __x86_64__
  const bool busy = pair.fast.state().instructions > 50'000;
  if (busy && !wild) CHECK(pair.fast.processor.native_instructions() > 10'000);
#endif
}

TEST_CASE("undo takes back a run, stores and self-modification included") {
  const std::uint64_t seed = GENERATE(range(0, 20));
  CAPTURE(seed);
  Pair pair(seed, seed % 2 == 0);
  for (Cycle limit = 20'000; limit < 400'000; limit += 20'000) {
    pair.fast.processor.checkpoint();
    pair.fast.processor.run(limit + 50'000);
    pair.fast.processor.undo();
    REQUIRE(agree(pair.reference, pair.fast));
    pair.reference.run_to(limit);
    pair.fast.run_to(limit);
  }
}

TEST_CASE("a return costs what its target's memory does, whichever it was translated with") {
  const MachineCode routine{"gcall"_op};
  const MachineCode far{{"ldc"_op, Rig::external + 0x100}, "gcall"_op};
  const MachineCode back{{"ldc"_op, Rig::on_chip_code}, "gcall"_op};
  // The routine is reached through memory, so that it starts a trace of its own.
  const MachineCode set_up{{"ldc"_op, Rig::external}, {"stl"_op, 1}};
  const MachineCode indirect{{"ldl"_op, 1}, "gcall"_op};
  const auto instructions = [&](Engine engine) {
    Rig rig(set_up + indirect + far, {.engine = engine});
    rig.processor.memory().write(Rig::external, routine.bytes);
    rig.processor.memory().write(Rig::external + 0x100, (indirect + back).bytes);
    rig.run_to(100'000);
    return rig.state().instructions;
  };
  CHECK(instructions(Engine::fast) == instructions(Engine::reference));
}

TEST_CASE("a hot loop sees a store into its own code") {
  // Each pass adds the operand of an `adc`, and the thousandth changes that from 1 to 2.
  const MachineCode count{{"ldl"_op, 1}, {"adc"_op, 1}, {"stl"_op, 1}};
  const MachineCode patch{{"ldc"_op, 0x82}, {"ldc"_op, Rig::on_chip_code + 1}, "sb"_op};
  const MachineCode program =
      (count + MachineCode{{"ldl"_op, 1}, {"eqc"_op, 1000}} + patch.skipped_by("cj"_op) +
       MachineCode{{"ldl"_op, 2}, {"adc"_op, 1}, {"stl"_op, 2}, {"ldl"_op, 2}, {"eqc"_op, 3000}})
          .looped("cj"_op);
  Rig rig(program + MachineCode{"stopp"_op}, {.engine = Engine::fast});
  rig.run_to(1'000'000);
  CHECK(rig.local(1) == 1000 + 2 * 2000);
}

}  // namespace trigsim::test
