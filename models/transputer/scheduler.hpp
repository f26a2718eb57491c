#pragma once

#include "models/transputer/core.hpp"

// The scheduler's rarer work: interrupts, timeslices and errors. Its queues are handled in
// instructions/process.hpp.
namespace trigsim {

bool is_idle(const State& state);

void request_interrupt(Core& core);
// For an output that both wakes an ALT of high priority and must wait for it. The interrupt comes
// first, so the waiting process is the one that is saved: MINIX reads a caller's stack there.
void interrupt_before_leaving(Core& core);
void take_interrupt(Core& core);
void resume_interrupted(Core& core);

// Counts the timeslice period boundaries that have passed.
void count_periods(Core& core);
bool at_timeslice_point(const Core& core);
void end_timeslice(Core& core, Word iptr);

// For a link, the event pin or a timer, between instructions.
void wake(Core& core, Word wdesc);
// The same for a guard of an ALT, whose process may not be waiting yet, or any more.
void wake_alternative(Core& core, Word wdesc);

void set_error(Core& core);
Word status_word(const State& state);
void set_status_word(State& state, Word status);

}  // namespace trigsim
