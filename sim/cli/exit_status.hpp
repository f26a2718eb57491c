#pragma once

#include <functional>
#include <string>

#include "sim/report/outcome.hpp"

namespace trigsim {

inline constexpr int exit_success = 0;
inline constexpr int exit_expectation_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_stuck = 3;
inline constexpr int exit_time_limit = 4;
inline constexpr int exit_internal_error = 70;  // EX_SOFTWARE
inline constexpr int exit_interrupted = 130;    // as a shell reports Ctrl-C

int exit_status(const Outcome& outcome, bool expectations_met);

// Thrown when the user has been told the reason already.
struct EarlyExit {
  int status;
};

// Prints a line on standard error.
void tell(const std::string& message);

// Runs `work`. An exception becomes one message, and its status.
int status_of(const std::function<int()>& work,
              const std::function<void(const std::string&)>& report = tell);

}  // namespace trigsim
