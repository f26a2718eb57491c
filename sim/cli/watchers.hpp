#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/run_folder.hpp"
#include "sim/cli/trace_plan.hpp"
#include "sim/system/debug/instruction_log.hpp"
#include "sim/system/debug/profiler.hpp"
#include "sim/trace/fan_out.hpp"
#include "sim/trace/tracer.hpp"

namespace trigsim {

// The profile, the timeline and the instruction log of a run, as far as its options ask for them.
class Watchers {
 public:
  // `folder` is null when the run writes no results, and `waveform` when it writes no waveform.
  Watchers(const RunOptions& options, const TracePlan& plan, RunFolder* folder, Tracer* waveform);

  // Where the system declares its signals.
  Scope scope() { return scope_; }
  void attach(TransputerNetwork& network);
  // Once the system is built.
  void start();
  // When steps must be short.
  TimeWindow window() const { return window_; }
  void flush(Time now);
  void finish(Time end);

  std::vector<Table> profile_tables(std::size_t nodes, std::size_t rows) const;
  // The profile, and what was written. `folder` is where the results went.
  std::string terminal_text(const std::filesystem::path& folder) const;

  // Throws InputError if there would be nowhere to write.
  static void check(const RunOptions& options, bool has_folder);

 private:
  struct Recording {
    std::string_view title;
    std::string_view file;
    Tracer tracer;
    TimeWindow covered;
  };

  const RunOptions& options_;
  std::int64_t max_bytes_;
  RunFolder* folder_;
  Tracer* waveform_;
  TimeWindow window_{never, never};
  std::deque<Recording> recordings_;
  Tracer* timeline_ = nullptr;
  Tracer* log_ = nullptr;
  std::optional<FanOut> fan_out_;
  Scope scope_;

  std::optional<InstructionLog> instruction_log_;
  std::optional<Profiler> profiler_;
  std::vector<NodeProfile> profiles_;
};

}  // namespace trigsim
