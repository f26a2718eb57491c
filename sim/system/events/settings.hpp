#pragma once

#include <memory>
#include <optional>

#include "models/detector/event.hpp"
#include "models/detector/geometry.hpp"
#include "sim/formats/event_file.hpp"
#include "sim/report/results.hpp"
#include "sim/scenario/scenario.hpp"

namespace trigsim {

// events.* and detector.*
Schema event_settings();

Geometry geometry_of(const Scenario& scenario);

// The events of events.files if there are any, and generated ones otherwise.
std::unique_ptr<EventStream> open_events(const Scenario& scenario, FileCounts* counts = nullptr);

// events.rate, or else the sum of the mixture's rates. Without either, events wait their turn.
std::optional<Frequency> event_rate(const Scenario& scenario);

// Sets dropped.REASON in the summary.
void report_drops(const DropCounts& dropped, Results& results);

}  // namespace trigsim
