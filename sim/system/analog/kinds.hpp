#pragma once

#include <ostream>
#include <vector>

#include "sim/system/system.hpp"

namespace trigsim {

// The analog chip on its own, with each of its problems.
std::vector<SystemKind> analog_kinds();
// The chip on a transputer's link.
SystemKind analog_link_kind();

// The circuit of the scenario's first trial, for ngspice. Throws InputError if it has none.
void write_scenario_netlist(std::ostream& out, const Scenario& scenario);

}  // namespace trigsim
