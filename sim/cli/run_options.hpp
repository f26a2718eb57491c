#pragma once

#include <string>
#include <vector>

#include "sim/cli/command.hpp"

namespace trigsim {

// The options that run, scan and boot share, as they were typed.
struct RunOptions {
  std::string out;
  bool overwrite = false;
  std::string engine = "fast";
  std::string until;
  std::string trace;
  std::vector<std::string> trace_signals;
  std::string trace_from;
  std::string trace_to;
  std::string trace_event;
  std::string trace_limit;
  bool list_signals = false;
  bool profile = false;
  bool timeline = false;
  std::string instruction_log;

  void declare(Arguments& arguments);
  // Those that watch the firmware of a single run.
  void declare_watchers(Arguments& arguments);
  // Whether it asks for a waveform, and whether for a timeline or an instruction log.
  bool traces() const;
  bool logs() const { return timeline || !instruction_log.empty(); }
};

}  // namespace trigsim
