#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/run_options.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

// What to trace: the options, and where they are silent the scenario's [trace].
struct TracePlan {
  std::vector<std::string> signals;
  TimeWindow window;
  std::optional<std::int64_t> event;  // the one in the window
  std::optional<Time> error;          // when the run will deadlock or halt
  std::int64_t max_bytes = 0;
  std::string why_empty = "The run ended before the trace began.";
};

// The time of an event or an error depends on all that came before it. So to trace one, this first
// runs the system untraced, in a child process, as far as that.
TracePlan plan_trace(Scenario scenario, const SystemFactory& build, Engine engine,
                     const RunOptions& options);

// The globs of --trace-signals, which may be separated by commas.
std::vector<std::string> signal_globs(const RunOptions& options);

// Such as "1.2ms to 1.25ms".
std::string window_text(TimeWindow window);

}  // namespace trigsim
