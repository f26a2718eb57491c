#pragma once

#include <vector>

#include "sim/report/results.hpp"

namespace trigsim {

// Stages against the deadline, and a histogram of each trigger's latency.
std::vector<Chart> latency_charts(const Results& results);

}  // namespace trigsim
