#include "sim/cli/scenario_options.hpp"

#include <fmt/format.h>

#include "sim/scenario/reader.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/scenario/writer.hpp"
#include "sim/system/kinds.hpp"

namespace trigsim {
namespace {

SystemKind find_kind(const std::string& system, const std::string& place) {
  std::vector<std::string> names;
  for (auto& kind : system_kinds()) {
    if (kind.name == system) return std::move(kind);
    names.push_back(kind.name);
  }
  throw InputError(place,
                   fmt::format("system: \"{}\" is not one of {}", system, fmt::join(names, ", ")));
}

// Quotes and brackets are not needed, but a value copied from a file has them.
std::string_view unwrapped(std::string_view value) {
  for (const std::string_view marks : {"[]", "\"\"", "''"}) {
    if (value.size() >= 2 && value.front() == marks[0] &&
        value.find(marks[1], 1) == value.size() - 1) {
      return value.substr(1, value.size() - 2);
    }
  }
  return value;
}

}  // namespace

void ScenarioOptions::declare(Arguments& arguments) {
  arguments.required("SCENARIO", "", name,
                     "A shipped scenario, a TOML file, or a folder with a scenario.toml");
  arguments.list("--events", "PATH", events, "Event files, or folders of them");
  arguments.repeated("--set", "KEY=VALUE", assignments,
                     "Change a setting; --help after SCENARIO lists them");
  arguments.optional("--seed", "N", seed, "Seed of the random streams");
}

Scenario ScenarioOptions::load() const {
  auto scenario = load_scenario(find_scenario(name));
  for (const auto& assignment : assignments) {
    const auto [key, value] = parse_assignment(assignment, "--set");
    scenario.set(key, value);
  }
  if (!seed.empty()) scenario.set("seed", seed, "--seed");
  if (!events.empty()) {
    if (find_key(scenario.schema(), "events.files") == nullptr) {
      throw InputError("--events", "this scenario takes no events");
    }
    scenario.set_items("events.files", events, "--events");
  }
  return scenario;
}

std::string ScenarioOptions::help() const {
  return name.empty() ? "" : "\nSettings:\n" + settings_help(load());
}

Scenario load_scenario(const std::filesystem::path& file) {
  return read_scenario(file, [](const std::string& system, const std::string& place) {
    auto kind = find_kind(system, place);
    return ScenarioRules{std::move(kind.schema), kind.runs_firmware};
  });
}

SystemKind kind_of(const Scenario& scenario) {
  return find_kind(scenario.text("system"), scenario.place("system"));
}

Assignment parse_assignment(const std::string& text, const std::string& option) {
  const auto equals = text.find('=');
  if (equals == std::string::npos) {
    throw InputError(option, fmt::format("\"{}\" is not of the form KEY=VALUE", text));
  }
  const std::string_view whole = text;
  Assignment assignment{std::string(trimmed(whole.substr(0, equals))),
                        std::string(unwrapped(trimmed(whole.substr(equals + 1))))};
  if (assignment.key == "system") throw InputError(option, "only a scenario file can set system");
  return assignment;
}

}  // namespace trigsim
