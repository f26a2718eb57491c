#include "sim/cli/program_options.hpp"

#include <unistd.h>

#include "sim/cli/interrupt.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/system/network/network_system.hpp"
#include "sim/system/network/settings.hpp"

namespace trigsim {

void ProgramOptions::declare(Arguments& arguments) {
  arguments.list("ARGS", "TEXT", arguments_, "The program's own arguments, after --");
  for (Shorthand& shorthand : shorthands_) {
    arguments.optional(shorthand.option, shorthand.value, shorthand.text, shorthand.help);
  }
  arguments.repeated("-I,--include", "DIR", include_folders_,
                     "A folder to search for #INCLUDE and #USE");
  arguments.repeated("-D,--define", "NAME=VALUE", definitions_, "A constant for a source");
  arguments.optional("--network", "FILE", network_,
                     "A .map, spy.net or .toml file; or pipeline:N, ring:N, tree:N, torus:WxH");
  arguments.repeated("--set", "KEY=VALUE", settings, "A setting, such as network.node.2.cpu=t414");
  arguments.repeated("--env", "NAME=VALUE", variables_, "A variable that the program can read");
  arguments.repeated("--allow", "DIR", folders_,
                     "A folder that the program may use, beside the working one");
}

Scenario ProgramOptions::scenario() const {
  Scenario scenario = wired_scenario();
  if (!program.empty()) {
    scenario.set("network.firmware", program, "PROGRAM");
    scenario.set("name", std::filesystem::path(program).stem().string(), "");
  }
  for (const Shorthand& shorthand : shorthands_) {
    if (!shorthand.text.empty()) scenario.set(shorthand.key, shorthand.text, shorthand.option);
  }
  if (!arguments_.empty()) scenario.set_items("network.arguments", arguments_, "ARGS");
  if (!variables_.empty()) scenario.set_items("network.environment", variables_, "--env");
  if (!include_folders_.empty())
    scenario.set_items("network.include", include_folders_, "--include");
  if (!definitions_.empty()) scenario.set_items("network.define", definitions_, "--define");
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw InputError("--set " + setting, "write KEY=VALUE");
    scenario.set(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return scenario;
}

Scenario ProgramOptions::wired_scenario() const {
  if (same_ignoring_case(std::filesystem::path(network_).extension().string(), ".toml")) {
    return read_scenario(network_, [](const std::string& system, const std::string& place) {
      if (system != "network") throw InputError(place, "boot takes only a plain [network]");
      return ScenarioRules{network_settings(), true};
    });
  }
  Scenario scenario(network_settings());
  if (!network_.empty()) {
    const bool is_shape = names_shape(network_) && !std::filesystem::exists(network_);
    scenario.set(is_shape ? "network.shape" : "network.wiring", network_, "--network");
  }
  return scenario;
}

SystemFactory ProgramOptions::factory(bool guest_reads_input) const {
  return [this, guest_reads_input](const SystemContext& context) {
    const Scenario& scenario = context.scenario;
    NetworkDescription network = scenario.has("network.firmware") ? describe_network(scenario)
                                                                  : describe_bare_network(scenario);
    network.host_socket = socket;
    host::Options host = host_options(scenario);
    if (guest_reads_input) host.input = STDIN_FILENO;
    host.interrupted = interrupted;
    host.allowed_folders.assign(folders_.begin(), folders_.end());
    return std::make_unique<NetworkSystem>(context, std::move(network), std::move(host));
  };
}

std::optional<std::string> ProgramOptions::option_only_for_programs() const {
  for (const Shorthand& shorthand : shorthands_) {
    if (!shorthand.text.empty()) return shorthand.option;
  }
  if (!arguments_.empty()) return "ARGS";
  if (!network_.empty()) return "--network";
  if (!variables_.empty()) return "--env";
  if (!folders_.empty()) return "--allow";
  if (!include_folders_.empty()) return "--include";
  if (!definitions_.empty()) return "--define";
  return std::nullopt;
}

}  // namespace trigsim
