#include "sim/cli/waveform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/cli/shell_word.hpp"
#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::string_view extension) {
  return same_ignoring_case(file.extension().string(), extension);
}

fs::path view_of(fs::path waveform) { return waveform.replace_extension(".gtkw"); }

bool is_among_results(const RunOptions& options) {
  const auto place = [](const fs::path& path) { return weakly_canonical(absolute(path)); };
  const auto name = fs::path(options.trace).filename();
  return options.trace.empty() ||
         (!options.out.empty() && place(options.trace) == place(options.out / name));
}

}  // namespace

void Waveform::check(const RunOptions& options) {
  const fs::path file = options.trace;
  if (file.empty()) return;
  if (!has_extension(file, ".vcd") && !has_extension(file, ".fst")) {
    throw InputError("--trace", options.trace + " must end in .vcd or .fst");
  }
  for (const auto& path : {file, view_of(file)}) {
    if (is_directory(path)) throw InputError(path, "is a folder");
    if (exists(path) && !options.overwrite) {
      throw InputError(path, "exists already; choose another --trace, or add --overwrite");
    }
  }
}

Waveform::Waveform(TracePlan plan, const RunOptions& options, const RunFolder* folder)
    : plan_(std::move(plan)),
      options_(options),
      folder_(folder),
      name_(options.trace.empty() ? "trace.vcd" : fs::path(options.trace).filename()),
      tracer_(SignalFilter(plan_.signals), plan_.window) {
  if (!is_among_results(options)) {
    elsewhere_.emplace(absolute(fs::path(options.trace)).parent_path());
  } else if (folder == nullptr) {
    throw InputError("--trace", "name a file for the trace, or a folder with --out");
  }
}

void Waveform::start() {
  // A scenario's own globs may name parts that this run leaves out.
  const auto unmatched = tracer_.filter().unmatched();
  if (!unmatched.empty() && (!options_.trace_signals.empty() || tracer_.signals().empty())) {
    throw InputError("--trace-signals", fmt::format("no signal matches {}; see --list-signals",
                                                    fmt::join(unmatched, ", ")));
  }
  if (tracer_.signals().empty()) throw InputError("--trace-signals", "every signal is excluded");
  const auto file = (elsewhere_ ? elsewhere_->path() : folder_->path()) / name_;
  tracer_.start(has_extension(file, ".fst") ? open_fst(file) : open_vcd(file), plan_.max_bytes);
}

void Waveform::note(const EventSpan& span) {
  const bool traced =
      plan_.event ? span.event == plan_.event : plan_.window.contains(span.window.from);
  if (traced && (!slowest_ || span.latency > slowest_->latency)) slowest_ = span;
}

void Waveform::finish(Time end, std::optional<Time> deadline) {
  covered_ = tracer_.finish(end);
  const auto layout = view(deadline);
  if (folder_ != nullptr) {
    const auto file = elsewhere_ ? absolute(fs::path(options_.trace)) : name_;
    write_file(folder_->path() / "trace.gtkw", gtkwave_file(layout, file));
  }
  if (elsewhere_) {
    write_file(elsewhere_->path() / view_of(name_), gtkwave_file(layout, name_));
    elsewhere_->commit(options_.overwrite ? std::vector<std::string>{name_, view_of(name_)}
                                          : std::vector<std::string>());
  }
}

View Waveform::view(std::optional<Time> deadline) const {
  View layout{.signals = tracer_.signals(), .shown = covered_};
  if (plan_.error) {
    layout.markers = {{"error", *plan_.error}};
    return layout;
  }
  if (!slowest_ || !covered_.contains(slowest_->window.from)) return layout;
  const Time crossing = slowest_->window.from;
  layout.markers = {{"crossing", crossing}, {"answer", crossing + slowest_->latency}};
  if (deadline) layout.markers.push_back({"deadline", crossing + *deadline});
  const Time span = std::max(slowest_->latency, deadline.value_or(0s));
  layout.shown = {std::max(covered_.from, crossing - span / 40), crossing + span + span / 40};
  return layout;
}

std::vector<std::string> Waveform::messages(const fs::path& folder) const {
  const auto file = elsewhere_ ? fs::path(options_.trace) : folder / name_;
  std::vector lines{fmt::format(
      "Waveform: {} ({} signals, {}{})", file.string(), tracer_.signals().size(),
      plan_.event ? fmt::format("event {}, ", *plan_.event) : "", window_text(covered_))};
  if (covered_.from == covered_.to) lines.push_back(plan_.why_empty);
  if (tracer_.reached_limit()) {
    lines.push_back(fmt::format("The trace stopped at its limit of {}; --trace-limit raises it.",
                                format_number(plan_.max_bytes, Type::size)));
  }
  lines.push_back("Open it with: " + program_word() + " view " +
                  shell_word(elsewhere_ ? file : folder));
  return lines;
}

}  // namespace trigsim
