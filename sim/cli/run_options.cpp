#include "sim/cli/run_options.hpp"

namespace trigsim {

void RunOptions::declare(Arguments& arguments) {
  arguments.optional("--out", "DIR", out, "Folder for the results");
  arguments.flag("--overwrite", overwrite, "Replace earlier results and traces");
  arguments.optional("--engine", "NAME", engine, "fast or reference; the results are the same");
  arguments.optional("--until", "TIME", until, "Stop at this simulated time");
  arguments.optional("--trace", "FILE", trace,
                     "Write a .vcd or .fst waveform; any --trace-* option alone writes trace.vcd "
                     "among the results");
  arguments.repeated("--trace-signals", "GLOB", trace_signals,
                     "Signals to trace; a leading - excludes");
  arguments.optional("--trace-from", "TIME", trace_from, "Start of the trace");
  arguments.optional("--trace-to", "TIME", trace_to, "End of the trace");
  arguments.optional(
      "--trace-event", "N", trace_event,
      "Trace one event (its number, slowest or late), or what leads to an error (error)");
  arguments.optional("--trace-limit", "SIZE", trace_limit, "Stop the trace at this size");
  arguments.flag("--list-signals", list_signals, "List the signals, and do not run");
}

void RunOptions::declare_watchers(Arguments& arguments) {
  arguments.flag("--profile", profile, "Count each node's cycles by PROC, line and channel");
  arguments.flag("--timeline", timeline,
                 "Write timeline.json, for Perfetto, over the trace's window");
  arguments.optional("--instruction-log", "NODES", instruction_log,
                     "Write instructions.log, over the trace's window, for the nodes that match");
}

bool RunOptions::traces() const {
  if (logs()) return !trace.empty() || !trace_signals.empty();
  return !trace_signals.empty() ||
         !(trace + trace_from + trace_to + trace_event + trace_limit).empty();
}

}  // namespace trigsim
