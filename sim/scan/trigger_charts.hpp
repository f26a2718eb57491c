#pragma once

#include <vector>

#include "sim/report/figure.hpp"
#include "sim/scan/points.hpp"

namespace trigsim {

// What the triggers accept, with intervals: an efficiency if the events are the gun's, and a fake
// rate if they are noise.
std::vector<Chart> trigger_charts(const Scenario& scenario, const Grid& grid,
                                  const std::vector<PointResult>& points);

}  // namespace trigsim
