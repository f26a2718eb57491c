#include "sim/cli/watchers.hpp"

#include <fmt/format.h>

#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

constexpr std::string_view timeline_file = "timeline.json";
constexpr std::string_view log_file = "instructions.log";
constexpr std::size_t nodes_on_terminal = 6;
constexpr std::size_t rows_on_terminal = 8;

SignalFilter timeline_signals() {
  return SignalFilter({"*.process", "*.transfer", "chain.stage", "chain.event", "chain.busy",
                       "host.request", "host.mark"});
}

InputError without_firmware(const std::string& option) {
  return {option, "this scenario runs no firmware"};
}

}  // namespace

void Watchers::check(const RunOptions& options, bool has_folder) {
  if (has_folder || !options.logs()) return;
  throw InputError(options.timeline ? "--timeline" : "--instruction-log",
                   "name a folder for it with --out");
}

Watchers::Watchers(const RunOptions& options, const TracePlan& plan, RunFolder* folder,
                   Tracer* waveform)
    : options_(options), max_bytes_(plan.max_bytes), folder_(folder), waveform_(waveform) {
  const auto record = [&](std::string_view title, std::string_view file, SignalFilter filter) {
    recordings_.push_back({title, file, Tracer(std::move(filter), plan.window)});
    return &recordings_.back().tracer;
  };
  if (options.timeline) timeline_ = record("Timeline", timeline_file, timeline_signals());
  if (!options.instruction_log.empty()) {
    log_ = record("Instruction log", log_file, SignalFilter(split(options.instruction_log, ',')));
  }
  if (waveform != nullptr && timeline_ != nullptr) {
    scope_ = Scope(fan_out_.emplace(std::vector<ProbeSink*>{waveform, timeline_}));
  } else if (waveform != nullptr || timeline_ != nullptr) {
    scope_ = Scope(waveform != nullptr ? *waveform : *timeline_);
  }
  if (waveform != nullptr || options.logs()) window_ = plan.window;
}

void Watchers::attach(TransputerNetwork& network) {
  if (options_.profile) profiler_.emplace(network);
  if (log_ != nullptr) instruction_log_.emplace(network, Scope(*log_));
}

void Watchers::start() {
  if (options_.profile && !profiler_) throw without_firmware("--profile");
  if (timeline_ != nullptr) {
    if (timeline_->signals().empty()) {
      throw InputError("--timeline", "this scenario has no processes and no trigger stages");
    }
    timeline_->start(open_timeline(folder_->path() / timeline_file), max_bytes_);
  }
  if (log_ == nullptr) return;
  if (!instruction_log_) throw without_firmware("--instruction-log");
  if (const auto unmatched = log_->filter().unmatched(); !unmatched.empty()) {
    throw InputError("--instruction-log",
                     fmt::format("no node's name matches {}", fmt::join(unmatched, ", ")));
  }
  log_->start(open_log(folder_->path() / log_file, InstructionLog::header), max_bytes_);
}

void Watchers::flush(Time now) {
  if (waveform_ != nullptr) waveform_->flush(now);
  for (Recording& recording : recordings_) recording.tracer.flush(now);
}

void Watchers::finish(Time end) {
  for (Recording& recording : recordings_) recording.covered = recording.tracer.finish(end);
  if (!profiler_) return;
  profiles_ = profiler_->finish();
  if (folder_ == nullptr) return;
  write_profile(profiles_, folder_->table("profile.csv"), folder_->table("blocked.csv"));
}

std::vector<Table> Watchers::profile_tables(std::size_t nodes, std::size_t rows) const {
  return trigsim::profile_tables(profiles_, nodes, rows);
}

std::string Watchers::terminal_text(const std::filesystem::path& folder) const {
  std::string text;
  for (const Table& table : profile_tables(nodes_on_terminal, rows_on_terminal)) {
    text += '\n' + trigsim::terminal_text(table);
  }
  if (profiles_.size() > nodes_on_terminal) {
    text += fmt::format("\nThese are the busiest {} of {} nodes.\n", nodes_on_terminal,
                        profiles_.size());
  }
  if (profiler_ && folder_ != nullptr) {
    text += fmt::format("\nProfile: {}, and blocked.csv\n", (folder / "profile.csv").string());
  }
  for (const Recording& recording : recordings_) {
    text += fmt::format("{}: {} ({})\n", recording.title, (folder / recording.file).string(),
                        window_text(recording.covered));
    if (!recording.tracer.reached_limit()) continue;
    text += fmt::format("It stopped at its limit of {}; --trace-limit raises it.\n",
                        format_number(max_bytes_, Type::size));
  }
  return printable(text);
}

}  // namespace trigsim
