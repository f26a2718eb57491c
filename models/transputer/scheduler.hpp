#pragma once

#include "models/transputer/core.hpp"

// The scheduler's rarer work: interrupts, timeslices and errors. Its queues are handled in
// instructions/process.hpp.
namespace trigsim {

bool is_idle(const State& state);

void request_interrupt(Core& core);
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
