#pragma once

#include "models/transputer/core.hpp"

// Moves of any length and alignment. The bytes move at once, and the cycles are then owed.
namespace trigsim {

// A count as the chip's move and link engines are given it: nothing for a negative one, and no
// more than there is memory.
Word usable_count(const Core& core, Word count);

void move_block(Core& core, Word to, Word from, Word count);

// Copies the bytes that `wanted` picks from a rectangle that is A wide, from C to B.
void move_2d(Core& core, bool (*wanted)(std::uint8_t));

}  // namespace trigsim
