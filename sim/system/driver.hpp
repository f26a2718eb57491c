#pragma once

#include <functional>

#include "sim/system/system.hpp"

namespace trigsim {

struct DriveOptions {
  Time until = never;
  // Within it, steps are short, so that what a trace holds back stays small.
  TimeWindow short_steps{never, never};
  // Called after each step, many times a second. It may end the system.
  std::function<void(Time reached)> on_step;
  // A time that no step goes past, so that `on_step` comes exactly then.
  std::function<Time()> next_stop = [] { return never; };
};

struct RunEnd {
  Outcome outcome;
  Time time{};
};

// Runs a system until it ends or reaches `until`, and has it complete its results.
// How the run is cut into steps depends on the host, and changes no result.
RunEnd drive(System& system, const DriveOptions& options = {});

// Keeps SystemC's messages off the terminal. Its errors and warnings become exceptions, and an
// exception that leaves a process comes out of `drive` as it was thrown.
void silence_kernel();

}  // namespace trigsim
