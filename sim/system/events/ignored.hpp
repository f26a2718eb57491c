#pragma once

#include "sim/formats/event_file.hpp"
#include "sim/report/results.hpp"
#include "sim/scenario/scenario.hpp"

namespace trigsim {

// Notes the settings and the columns that this run's events made no use of. The summary has the
// notes too, as ignored.*, from where a scan collects them.
void report_ignored(const Scenario& scenario, const FileCounts& files, Results& results);

}  // namespace trigsim
