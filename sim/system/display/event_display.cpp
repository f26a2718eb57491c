#include "sim/system/display/event_display.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/scenario/quantity.hpp"
#include "sim/system/chain/settings.hpp"
#include "sim/system/display/chamber_picture.hpp"
#include "sim/system/display/lattice_picture.hpp"
#include "sim/system/events/settings.hpp"

namespace trigsim {
namespace {

constexpr const char* key = "report.events";
constexpr std::size_t most_events = 20;

}  // namespace

Schema display_settings() {
  return {{.name = key,
           .type = Type::integer,
           .help = "Events that the report draws; unset, the first accepted, the first rejected "
                   "and the slowest",
           .min = "0",
           .list = true}};
}

EventDisplay::EventDisplay(const Scenario& scenario, bool with_lattices)
    : geometry_(geometry_of(scenario)) {
  if (with_lattices) program_ = read_contiguity_program(scenario);
  for (const std::string& text : scenario.texts(key)) chosen_.push_back(parse_integer(text, key));
  if (chosen_.size() > most_events) {
    throw scenario.error(key, fmt::format("the report draws at most {} events", most_events));
  }
}

bool EventDisplay::is_wanted(std::int64_t event, bool accepted) {
  if (!chosen_.empty()) return std::ranges::count(chosen_, event) > 0;
  return !std::exchange(accepted ? seen_accepted_ : seen_rejected_, true);
}

void EventDisplay::add(const Event& event, bool accepted, Time latency) {
  const bool slowest = latency > longest_;
  if (slowest) {
    std::erase_if(shown_, [](const auto& entry) { return entry.second.only_as_slowest; });
    slowest_ = event.index;
    longest_ = latency;
  }
  const bool wanted = is_wanted(event.index, accepted);
  if (wanted || (slowest && chosen_.empty())) {
    shown_[event.index] = {event.readout, event.origin, accepted, !wanted};
  }
}

void EventDisplay::follow(Level3Monitor& monitor) {
  monitor.on_tracks = [this](const Event& event, const TrackReport& report) {
    if (shown_.contains(event.index)) shown_[event.index].tracks = report.tracks;
  };
}

void EventDisplay::report(Results& results) const {
  const auto out = std::back_inserter(results.pictures);
  for (const auto& [index, event] : shown_) {
    const std::string title =
        fmt::format("Event {} ({}; {}{})", index, event.origin,
                    event.accepted ? "accepted" : "rejected", index == slowest_ ? ", slowest" : "");
    std::ranges::move(chamber_pictures(title, geometry_, event.readout.hits, event.tracks), out);
    if (!program_) continue;
    std::ranges::move(
        lattice_pictures(title + ", in the lattices", event.readout.images, *program_), out);
  }
  for (const std::int64_t index : chosen_) {
    if (shown_.contains(index)) continue;
    results.notes.push_back(
        fmt::format("{}: event {} is not drawn, since the triggers never saw it.", key, index));
  }
}

}  // namespace trigsim
