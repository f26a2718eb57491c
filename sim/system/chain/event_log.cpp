#include "sim/system/chain/event_log.hpp"

#include <fmt/core.h>

#include <numeric>
#include <string>
#include <utility>

namespace trigsim {
namespace {

using Cell = CsvWriter::Cell;

Cell number(std::int64_t value, bool known = true) { return known ? Cell{value} : Cell{}; }
Cell duration(Time value, bool known) { return known ? Cell{value} : Cell{}; }

bool has_stage(const ChainParts& parts, Stage stage) {
  switch (stage) {
    case Stage::drift: return true;
    case Stage::lattice: return parts.contiguity;
    case Stage::analog: return parts.neural;
    default: return parts.level2;
  }
}

}  // namespace

EventLog::EventLog(Results& results, const ChainParts& parts,
                   const std::vector<std::string>& studied, Time deadline)
    : results_(results), parts_(parts) {
  if (parts.contiguity) contiguity_.emplace(results, "contiguity");
  if (parts.neural) neural_.emplace(results, "neural");
  if (parts.level2) level2_.emplace(results, "level2");
  if (parts.level2) results.trigger("level2").deadline = deadline;
  if (parts.level3) level3_.emplace(results, "level3");

  std::vector<std::string> names{"event", "contiguity_slices", "neural_slices", "accepted",
                                 "latency_ns"};
  for (std::size_t index = 0; index < stage_names.size(); ++index) {
    const auto stage = static_cast<Stage>(index);
    if (!has_stage(parts, stage)) continue;
    stages_.emplace_back(stage, &results.stage(stage_names[index]));
    names.push_back(fmt::format("{}_ns", stage_names[index]));
  }
  for (const std::string& name : studied) {
    studied_.emplace_back(results, name);
    names.push_back(name + "_slices");
  }
  names.insert(names.end(),
               {"lost", "lost_to", "crossing", "hits", "contiguity_sectors", "cut_short",
                "prescaled", "timed_out", "tracks", "level3_us", "weight", "origin"});
  cells_.assign(names.begin(), names.end());
  results.events.row(cells_);
}

void EventLog::add(EventRecord record) {
  held_.push_back(std::move(record));
  write_complete_rows();
}

void EventLog::answer(int tracks, Time time) {
  EventRecord& record = held_.front();
  record.tracks = tracks;
  record.level3_latency = time - record.crossing * crossing_period;
  write_complete_rows();
}

void EventLog::close() {
  for (const EventRecord& record : std::exchange(held_, {})) write_row(record);
  for (const auto& tally : {contiguity_, neural_, level2_, level3_}) {
    if (tally) tally->report(results_);
  }
  for (const Tally& tally : studied_) tally.report(results_);
  results_.set("events.count", events_);
  report_losses();
  if (parts_.level2) {
    results_.set("level2.prescaled", prescaled_);
    results_.set("level2.timed_out", timed_out_);
  }
  if (parts_.contiguity) results_.set("contiguity.cut_short", cut_short_);
  if (cut_short_ > 0) {
    results_.notes.push_back(
        fmt::format("contiguity.step_budget cut short the fill of {} events.", cut_short_));
  }
}

void EventLog::report_losses() {
  const std::int64_t lost = std::reduce(lost_.begin(), lost_.end());
  results_.set("events.lost", lost);
  for (std::size_t cause = 0; cause < lost_.size(); ++cause) {
    results_.set(fmt::format("dead_time.{}.lost_events", dead_cause_names[cause]), lost_[cause]);
  }
  if (lost > 0) {
    results_.notes.push_back(
        fmt::format("{} of {} events found the chain busy and were lost.", lost, events_));
  }
}

void EventLog::write_complete_rows() {
  for (; !held_.empty(); held_.pop_front()) {
    const EventRecord& record = held_.front();
    if (parts_.level3 && record.accepted && !record.tracks) return;
    write_row(record);
  }
}

void EventLog::write_row(const EventRecord& record) {
  count(record);
  const bool taken = !record.lost;
  const bool lattice = taken && parts_.contiguity;
  cells_ = {number(record.event), number(record.contiguity.slices, lattice),
            number(record.neural_slices, taken && parts_.neural), number(record.accepted),
            duration(record.latency, taken)};
  for (const auto& [stage, times] : stages_) {
    cells_.push_back(duration(record.stages[static_cast<std::size_t>(stage)], taken));
  }
  for (std::size_t at = 0; at < studied_.size(); ++at) {
    cells_.push_back(taken ? number(record.study_slices[at]) : Cell{});
  }
  const bool judged = taken && parts_.level2;
  cells_.insert(
      cells_.end(),
      {number(!taken),
       taken ? Cell{} : Cell{std::string(dead_cause_names[static_cast<std::size_t>(*record.lost)])},
       number(record.crossing), number(record.hits), number(record.contiguity.sectors, lattice),
       number(record.contiguity.cut_short, lattice), number(record.prescaled, judged),
       number(record.timed_out, judged),
       number(record.tracks.value_or(0), record.tracks.has_value()),
       record.tracks ? Cell{static_cast<double>(record.level3_latency.count()) / 1e6} : Cell{},
       Cell{record.weight}, Cell{record.origin}});
  results_.events.row(cells_);
}

void EventLog::count(const EventRecord& record) {
  const Time crossing = record.crossing * crossing_period;
  ++events_;
  if (record.lost) {
    ++lost_[static_cast<std::size_t>(*record.lost)];
    results_.add_span({record.event, {crossing, crossing + crossing_period}});
    return;
  }
  cut_short_ += record.contiguity.cut_short;
  prescaled_ += record.prescaled;
  timed_out_ += record.timed_out;
  for (const auto& [stage, times] : stages_) {
    times->add(record.stages[static_cast<std::size_t>(stage)]);
  }
  const double weight = record.weight;
  if (contiguity_)
    contiguity_->add_slices(record.contiguity.slices, record.contiguity_latency, weight);
  if (neural_) neural_->add_slices(record.neural_slices, record.neural_latency, weight);
  if (level2_) level2_->add(record.accepted, record.latency, weight);
  if (record.tracks) level3_->add(*record.tracks > 0, record.level3_latency, weight);
  for (std::size_t at = 0; at < studied_.size(); ++at) {
    studied_[at].add_slices(record.study_slices[at], std::nullopt, weight);
  }

  // A microsecond more shows the last acknowledge.
  const Time over = crossing + std::max(record.latency, record.level3_latency) + 1us;
  results_.add_span({record.event, {crossing, over}, record.latency});
}

}  // namespace trigsim
