#include "sim/system/chain/event_log.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "sim/system/chain/crossings.hpp"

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

EventLog::EventLog(Results& results, const ChainParts& parts, Time deadline)
    : results_(results), parts_(parts) {
  if (parts.contiguity) results.trigger("contiguity");
  if (parts.neural) results.trigger("neural");
  if (parts.level2) results.trigger("level2").deadline = deadline;
  if (parts.level3) results.trigger("level3");

  std::vector<std::string> names{"event", "contiguity_slices", "neural_slices", "accepted",
                                 "latency_ns"};
  for (std::size_t index = 0; index < stage_names.size(); ++index) {
    const auto stage = static_cast<Stage>(index);
    if (!has_stage(parts, stage)) continue;
    stages_.emplace_back(stage, &results.stage(stage_names[index]));
    names.push_back(fmt::format("{}_ns", stage_names[index]));
  }
  names.insert(names.end(), {"lost", "crossing", "hits", "contiguity_sectors", "cut_short",
                             "tracks", "level3_us", "weight", "origin"});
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
  results_.set("events.count", events_);
  results_.set("events.lost", lost_);
  if (parts_.contiguity) results_.set("contiguity.cut_short", cut_short_);
  if (lost_ > 0) {
    results_.notes.push_back(
        fmt::format("{} of {} events found the chain busy and were lost.", lost_, events_));
  }
  if (cut_short_ > 0) {
    results_.notes.push_back(
        fmt::format("contiguity.step_budget cut short the fill of {} events.", cut_short_));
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
  cells_.insert(
      cells_.end(),
      {number(record.lost), number(record.crossing), number(record.hits),
       number(record.contiguity.sectors, lattice), number(record.contiguity.cut_short, lattice),
       number(record.tracks.value_or(0), record.tracks.has_value()),
       record.tracks ? Cell{static_cast<double>(record.level3_latency.count()) / 1e6} : Cell{},
       Cell{record.weight}, Cell{record.origin}});
  results_.events.row(cells_);
}

void EventLog::count(const EventRecord& record) {
  const Time crossing = record.crossing * crossing_period;
  ++events_;
  if (record.lost) {
    ++lost_;
    results_.add_span({record.event, {crossing, crossing + crossing_period}});
    return;
  }
  cut_short_ += record.contiguity.cut_short;
  for (const auto& [stage, times] : stages_) {
    times->add(record.stages[static_cast<std::size_t>(stage)]);
  }
  if (parts_.contiguity) {
    results_.trigger("contiguity").add(record.contiguity.slices != 0, record.contiguity_latency);
  }
  if (parts_.neural) {
    results_.trigger("neural").add(record.neural_slices != 0, record.neural_latency);
  }
  if (parts_.level2) results_.trigger("level2").add(record.accepted, record.latency);
  if (record.tracks) results_.trigger("level3").add(*record.tracks > 0, record.level3_latency);

  // A microsecond more shows the last acknowledge.
  const Time over = crossing + std::max(record.latency, record.level3_latency) + 1us;
  results_.add_span({record.event, {crossing, over}, record.latency});
}

}  // namespace trigsim
