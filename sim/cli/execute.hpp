#pragma once

#include "sim/cli/run_options.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

class DebugConsole;

enum class Reporting {
  full,   // prints the table, and makes a folder under runs/ unless --out names one
  quiet,  // leaves standard output alone, and writes a folder only for --out
  point,  // of a scan: prints nothing, keeps only the figures, and keeps nothing if interrupted
};

// Checks --engine, and moves --until into the scenario, since it is part of what a run repeats.
Engine apply_options(const RunOptions& options, Scenario& scenario);

// Builds and runs a system, writes its trace and its results, and returns the exit status.
// A process can do this once, because SystemC elaborates once.
int execute(Scenario scenario, const SystemFactory& build, const RunOptions& options,
            Reporting reporting, DebugConsole* console = nullptr);

}  // namespace trigsim
