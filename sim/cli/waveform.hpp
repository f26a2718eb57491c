#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/run_folder.hpp"
#include "sim/cli/trace_plan.hpp"
#include "sim/files/staged_folder.hpp"
#include "sim/trace/tracer.hpp"
#include "sim/trace/view.hpp"

namespace trigsim {

// The waveform of a run and its GTKWave view, in the run's folder or wherever --trace says.
class Waveform {
 public:
  // `folder` is null when the run writes no results.
  Waveform(TracePlan plan, const RunOptions& options, const RunFolder* folder);

  Tracer& tracer() { return tracer_; }
  // Once the system has declared its signals.
  void start();
  // The view's markers go on the slowest event in the window.
  void note(const EventSpan& span);
  void finish(Time end, std::optional<Time> deadline);
  // What was traced and how to open it. `folder` is where the results went.
  std::vector<std::string> messages(const std::filesystem::path& folder) const;

  // Throws InputError if the options name a file that cannot be written.
  static void check(const RunOptions& options);

 private:
  View view(std::optional<Time> deadline) const;

  TracePlan plan_;
  const RunOptions& options_;
  const RunFolder* folder_;
  std::filesystem::path name_;
  std::optional<StagedFolder> elsewhere_;
  Tracer tracer_;
  std::optional<EventSpan> slowest_;
  TimeWindow covered_;
};

}  // namespace trigsim
