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

  void declare(Arguments& arguments);
  bool traces() const;
};

}  // namespace trigsim
