#pragma once

#include <vector>

#include "sim/report/results.hpp"

namespace trigsim {

// A bar for each of the busiest nodes and links, over the whole of `simulated`.
std::vector<Chart> load_charts(const Results& results, Time simulated);

}  // namespace trigsim
