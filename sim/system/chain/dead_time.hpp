#pragma once

#include "sim/report/results.hpp"
#include "sim/system/chain/crossings.hpp"

namespace trigsim {

// Sets dead_time_fraction, the dead crossings by cause, and the rate at which each level saturates.
// `level3_busy` is zero for a chain that read out no event.
void report_dead_time(const Crossings& crossings, Time level3_busy, Results& results);

}  // namespace trigsim
