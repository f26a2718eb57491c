#include "models/transputer/block_move.hpp"

#include "models/transputer/costs.hpp"

namespace trigsim {
namespace {

constexpr int cycles_per_row = 23;

Cycle move_cycles(const Core& core, Word to, Word from, Word count) {
  const Word words = std::max(words_touched(to, count), words_touched(from, count));
  return Cycle{words} * costs::per_word_moved + core.wait_states(to, count) +
         core.wait_states(from, count);
}

}  // namespace

Word usable_count(const Core& core, Word count) {
  return as_signed(count) < 0 ? 0 : std::min(count, core.memory.size());
}

void move_block(Core& core, Word to, Word from, Word count) {
  count = usable_count(core, count);
  core.memory.copy(to, from, count);
  const Cycle cycles = move_cycles(core, to, from, count);
  if (count <= costs::longest_atomic_move) {
    core.charge_for_data(cycles, cycles);
  } else {
    core.stall += cycles;
  }
}

void move_2d(Core& core, bool (*wanted)(std::uint8_t)) {
  const Word width = usable_count(core, core.areg);
  const Word rows = std::min(usable_count(core, core.move_2d.rows),
                             core.memory.size() / std::max<Word>(width, 1));
  for (Word row = 0; row < rows; ++row) {
    const Word to = core.breg + row * core.move_2d.destination_stride;
    const Word from = core.creg + row * core.move_2d.source_stride;
    for (Word column = 0; column < width; ++column) {
      const std::uint8_t byte = core.memory.byte(from + column);
      if (wanted(byte)) core.memory.set_byte(to + column, byte);
    }
    core.stall += move_cycles(core, to, from, width) + cycles_per_row;
  }
  // The table's one cycle is part of the first row's.
  if (rows > 0) --core.stall;
}

}  // namespace trigsim
