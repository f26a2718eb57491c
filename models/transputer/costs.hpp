#pragma once

#include "models/base/time.hpp"
#include "models/isa/chip.hpp"

// Processor timing that belongs to no one instruction. docs/accuracy.md gives the sources.
namespace trigsim::costs {

// Of a taken jump's cycles, those after the prefetch buffer is flushed.
inline constexpr int refill = 3;
// Starting the next process. The table counts these in the instruction that stopped the last one.
inline constexpr int dispatch = 4;
// Queueing a process for a link, the event pin or a timer; then setting a low-priority one aside.
// With the dispatch, they make the data sheet's typical interrupt latency of 19 cycles.
inline constexpr int wake = 7;
inline constexpr int interrupt = 8;
inline constexpr int resume = 12;
// Putting the running process at the back of its queue: as for `stopp` and `runp` together.
inline constexpr int timeslice = 21;

inline constexpr int per_word_moved = 2;
// Longer moves can be interrupted.
inline constexpr Word longest_atomic_move = 32;

inline constexpr Time timeslice_period = 1024us;
constexpr Time timer_tick(Word priority) { return priority == 0 ? 1us : 64us; }

}  // namespace trigsim::costs
