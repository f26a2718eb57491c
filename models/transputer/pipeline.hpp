#pragma once

#include <algorithm>
#include <cstdint>

#include "models/isa/chip.hpp"

namespace trigsim {

// What one instruction leaves behind that affects the timing of the next: the prefetch buffer,
// the bus and the FPU. Its methods return the cycles that they take.
//
// The buffer holds two words, and a word's slot frees when its last byte starts. A fetch starts
// in any cycle with a free slot and an idle bus, and cannot be aborted. Data wins ties.
struct Pipeline {
  std::uint8_t words = 0;       // in the buffer, or on their way
  std::uint8_t fetch_left = 0;  // cycles until the bus is free
  std::uint8_t fpu_left = 0;    // cycles until the FPU is free

  bool operator==(const Pipeline&) const = default;

  // Cycles that leave the bus to the prefetcher, whose fetches each take `fetch` cycles.
  int work(int cycles, int fetch) {
    int spare = cycles - fetch_left;
    for (; spare > 0 && words < 2; ++words) spare -= fetch;
    fetch_left = static_cast<std::uint8_t>(std::max(-spare, 0));
    pass(cycles);
    return cycles;
  }

  // Cycles that need the bus, so they wait for a fetch that is under way.
  int access(int cycles) {
    if (cycles == 0) return 0;
    cycles += fetch_left;
    fetch_left = 0;
    pass(cycles);
    return cycles;
  }

  // Waits until the word of the next instruction byte is there.
  int await_word(int fetch) {
    if (words > (fetch_left > 0 ? 1 : 0)) return 0;
    return work(fetch_left + (words == 0 ? fetch : 0), fetch);
  }

  int start_byte(Word address, int fetch) {
    const int cycles = await_word(fetch);
    if ((address & 3) == 3) --words;
    return cycles;
  }

  int refill(int cycles, int fetch) {
    words = 0;
    work(cycles, fetch);
    return cycles + await_word(fetch);
  }

  // Time in which the bus is busy with data, so that only the FPU gets on.
  void pass(int cycles) { fpu_left = static_cast<std::uint8_t>(std::max(fpu_left - cycles, 0)); }
};

}  // namespace trigsim
