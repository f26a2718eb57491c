#pragma once

#include <algorithm>

#include "models/analog/chip_setup.hpp"
#include "sim/scenario/scenario.hpp"

namespace trigsim {

// The `analog.*` keys of the chip's design, its imperfections and its solver.
Schema chip_settings();
ChipSetup chip_setup(const Scenario& scenario);

// analog.response and analog.gain, where the user programs the chip.
Schema amplifier_settings();
Response amplifier_response(const Scenario& scenario);

// A key with both limits.
Key ranged_key(std::string name, Type type, std::string fallback, std::string min, std::string max,
               std::string help);
Key file_key(std::string name, std::string help);

// The enumerator at the place of the setting's value among its choices.
template <class Enum>
Enum choice_of(const Scenario& scenario, std::string_view key) {
  const std::vector<std::string>& choices = find_key(scenario.schema(), key)->choices;
  return static_cast<Enum>(std::ranges::find(choices, scenario.text(key)) - choices.begin());
}

inline int int_of(const Scenario& scenario, std::string_view key) {
  return static_cast<int>(scenario.integer(key));
}

}  // namespace trigsim
