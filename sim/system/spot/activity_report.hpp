#pragma once

#include "sim/report/results.hpp"
#include "sim/system/spot/activity.hpp"
#include "sim/system/spot/switchboard.hpp"

namespace trigsim::spot {

// The time of an update and its parts, links.csv, and the drawing of the network.
// With no updates, `activity` is that of the whole run.
void report_activity(const Activity& activity, const Switchboard& wiring, std::int64_t updates,
                     Results& results);

}  // namespace trigsim::spot
