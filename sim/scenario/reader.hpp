#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "sim/scenario/scenario.hpp"

namespace trigsim {

// What a scenario may hold, given its system.
struct ScenarioRules {
  Schema schema;
  bool user_tables = false;
};

// Throws an InputError that begins with `place` when there is no such system.
using RulesOfSystem =
    std::function<ScenarioRules(const std::string& system, const std::string& place)>;

Scenario read_scenario(const std::filesystem::path& file, const RulesOfSystem& rules_of);

// Every key and value of a scenario file, unchecked: the files that it names may be gone.
using RawSettings = std::vector<std::pair<std::string, std::string>>;
RawSettings raw_settings(const std::filesystem::path& file);

// The file that a user means: a TOML file, a folder with a scenario.toml, or a shipped scenario.
std::filesystem::path find_scenario(const std::string& name);

// Sorted.
std::vector<std::string> shipped_scenario_names();

}  // namespace trigsim
