#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/cli/command.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

// The arguments that choose a scenario and change its settings.
struct ScenarioOptions {
  std::string name;
  std::vector<std::string> events;
  std::vector<std::string> assignments;
  std::string seed;

  void declare(Arguments& arguments);
  Scenario load() const;
  // The settings of the chosen scenario, for --help.
  std::string help() const;
};

// Reads a scenario against the schema of the system that it names.
Scenario load_scenario(const std::filesystem::path& file);

SystemKind kind_of(const Scenario& scenario);

struct Assignment {
  std::string key;
  std::string value;
};

// Splits the KEY=VALUE that follows `option`.
Assignment parse_assignment(const std::string& text, const std::string& option);

}  // namespace trigsim
