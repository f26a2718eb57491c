#include "models/transputer/instructions/rare.hpp"

#include <bit>

#include "models/transputer/block_move.hpp"
#include "models/transputer/bootstrap.hpp"
#include "models/transputer/instructions/process.hpp"
#include "models/transputer/timers.hpp"

namespace trigsim::instruction {
namespace {

// Shifts the top `bits` of A into the remainder in B, with the generator in C.
void crc(Core& core, int bits) {
  Long pair = join(core.breg, core.areg);
  for (int bit = 0; bit < bits; ++bit) pair = pair << 1 ^ (pair >> 63) * join(core.creg, Word{0});
  reduce(core, high_word(pair));
  core.creg = core.areg;
}

// The lowest `count` bits, mirrored.
Word reverse_bits(Word word, Word count) {
  Word reversed = 0;
  for (Word bit = 0; bit < std::min<Word>(count, 64); ++bit, word >>= 1) {
    reversed = reversed << 1 | (word & 1);
  }
  return reversed;
}

void bitcnt(Core& core) {
  core.charge_for_data(top_bit(core.areg | 1), 31);
  reduce(core, core.breg + std::popcount(core.areg));
}

void bitrevnbits(Core& core) {
  core.charge_for_data(core.areg, all_ones);
  reduce(core, reverse_bits(core.breg, core.areg));
}

void testerr(Core& core) {
  if (core.error) core.charge(1);
  push(core, std::exchange(core.error, false) ? 0 : 1);
}

void stoperr(Core& core) {
  if (!core.error) return;
  core.charge(isa::info("stopp"_op).cycles);
  deschedule(core, core.next());
}

// Neither chip has it, but programs tell the two apart by what it does to the stack.
void lddevid(Core& core) {
  if (core.chip() == Chip::t800) core.breg = core.creg;
}

void testhardchan(Core& core) {
  const Word channel = (core.areg - min_int) / 4;
  reduce(core, channel < hard_channels ? core.transfers[channel].pointer : 0);
}

}  // namespace

void execute_rare(Core& core, isa::Op op) {
  switch (op) {
    case "seterr"_op: return set_error(core);
    case "testerr"_op: return testerr(core);
    case "stoperr"_op: return stoperr(core);
    case "sethalterr"_op: core.halt_on_error = true; return;
    case "clrhalterr"_op: core.halt_on_error = false; return;
    case "testhalterr"_op: return push(core, core.halt_on_error);

    case "sthf"_op: core.front[high_priority] = pop(core); return;
    case "sthb"_op: core.back[high_priority] = pop(core); return;
    case "stlf"_op: core.front[low_priority] = pop(core); return;
    case "stlb"_op: core.back[low_priority] = pop(core); return;

    case "sttimer"_op: return start_clocks(core, pop(core));
    case "ldtimer"_op: return push(core, clock_value(core, core.priority));
    case "tin"_op: return timer_input(core);
    case "enbt"_op: return enable_timer(core);
    case "taltwt"_op: return timer_alt_wait(core);
    case "dist"_op: return disable_timer(core);

    case "move2dinit"_op: core.move_2d = {core.areg, core.breg, core.creg}; return;
    case "move2dall"_op: return move_2d(core, [](std::uint8_t) { return true; });
    case "move2dnonzero"_op: return move_2d(core, [](std::uint8_t byte) { return byte != 0; });
    case "move2dzero"_op: return move_2d(core, [](std::uint8_t byte) { return byte == 0; });

    case "crcword"_op: return crc(core, 32);
    case "crcbyte"_op: return crc(core, 8);
    case "bitcnt"_op: return bitcnt(core);
    case "bitrevword"_op: core.areg = reverse_bits(core.areg, 32); return;
    case "bitrevnbits"_op: return bitrevnbits(core);

    case "testpranal"_op: return push(core, core.analyse);
    case "testlds"_op: return push(core, status_word(core));
    case "testldd"_op: return push(core, core.dreg);
    case "testlde"_op: return push(core, core.ereg);
    case "teststs"_op: return set_status_word(core, pop(core));
    case "teststd"_op: core.dreg = pop(core); return;
    case "testste"_op: core.ereg = pop(core); return;
    case "testhardchan"_op: return testhardchan(core);
    case "lddevid"_op: return lddevid(core);
    case "start"_op: return restart(core);

    default: core.status = Status::illegal_instruction;
  }
}

}  // namespace trigsim::instruction
