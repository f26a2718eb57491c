#pragma once

#include <string>

#include "sim/scenario/inputs.hpp"
#include "sim/scenario/scenario.hpp"

namespace trigsim {

// A scenario file that spells out every setting.
std::string scenario_toml(const Scenario& scenario, const MovedInputs& moved = {});

// The keys with their values, defaults and help: for a terminal, and as a Markdown table.
std::string settings_help(const Scenario& scenario);
std::string settings_table(const Schema& schema);

}  // namespace trigsim
