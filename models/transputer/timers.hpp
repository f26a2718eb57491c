#pragma once

#include "models/transputer/core.hpp"

// The two clocks, and their queues of waiting processes. A clock is worked out when it is read.
namespace trigsim {

void start_clocks(Core& core, Word value);
void stop_clocks(Core& core);
Word clock_value(const Core& core, Word priority);

// Wakes one process whose time has come. `State::timer_due` says when to call it.
void expire_timer(Core& core);

// The instructions `tin`, `enbt`, `taltwt` and `dist`.
void timer_input(Core& core);
void enable_timer(Core& core);
void timer_alt_wait(Core& core);
void disable_timer(Core& core);

}  // namespace trigsim
