#pragma once

#include <vector>

#include "sim/report/results.hpp"
#include "sim/report/table.hpp"

namespace trigsim {

// Latency by stage, triggers, links, processors and other results; those that the run has.
// Of many links or processors, only the `most` busiest are listed.
std::vector<Table> run_tables(const Results& results, Time simulated, std::size_t most);

}  // namespace trigsim
