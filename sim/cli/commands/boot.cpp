#include <unistd.h>

#include <array>

#include "sim/cli/execute.hpp"
#include "sim/cli/interrupt.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/system/network/network_system.hpp"
#include "sim/system/network/settings.hpp"

namespace trigsim {
namespace {

// An option that stands for one setting of [network].
struct Shorthand {
  const char* option;
  const char* value;
  const char* key;
  const char* help;
  std::string text;
};

class BootCommand : public Command {
 public:
  std::string name() const override { return "boot"; }
  std::string summary() const override {
    return "Boot a program on a transputer or a network, and serve its requests";
  }

  void declare(Arguments& arguments) override {
    arguments.optional("PROGRAM", "FILE", program_, "A boot file, or a .occ or .s source");
    arguments.list("ARGS", "TEXT", arguments_, "The program's own arguments, after --");
    for (Shorthand& shorthand : shorthands_) {
      arguments.optional(shorthand.option, shorthand.value, shorthand.text, shorthand.help);
    }
    arguments.optional("--network", "FILE", network_,
                       "A .map, spy.net or .toml file; or pipeline:N, ring:N, tree:N, torus:WxH");
    arguments.repeated("--set", "KEY=VALUE", settings_,
                       "A setting, such as network.node.2.cpu=t414");
    arguments.repeated("--env", "NAME=VALUE", variables_, "A variable that the program can read");
    arguments.repeated("--allow", "DIR", folders_,
                       "A folder that the program may use, beside the working one");
    arguments.optional("--link-socket", "FILE", socket_,
                       "Offer the host's link on this Unix socket; PROGRAM is then optional");
    options_.declare(arguments);
    arguments.example("trigsim boot hello.occ");
    arguments.example("trigsim boot raytrace16.btl --network raytrace16.map");
    arguments.example("trigsim boot oc.btl --env ISEARCH=libs/ -- hello.occ -t8");
  }

  int run() override {
    const auto build = [this](const SystemContext& context) {
      const Scenario& scenario = context.scenario;
      NetworkDescription network = scenario.has("network.firmware")
                                       ? describe_network(scenario)
                                       : describe_bare_network(scenario);
      network.host_socket = socket_;
      host::Options host = host_options(scenario);
      host.input = STDIN_FILENO;
      host.interrupted = interrupted;
      host.allowed_folders.assign(folders_.begin(), folders_.end());
      return std::make_unique<NetworkSystem>(context, std::move(network), std::move(host));
    };
    return execute(scenario(), build, options_, Reporting::quiet);
  }

 private:
  Scenario scenario() const {
    if (program_.empty() && socket_.empty()) {
      throw InputError("boot", "name a PROGRAM to boot; see trigsim boot --help");
    }
    Scenario scenario = wired_scenario();
    if (!program_.empty()) {
      scenario.set("network.firmware", program_, "PROGRAM");
      scenario.set("name", std::filesystem::path(program_).stem().string(), "");
    }
    for (const Shorthand& shorthand : shorthands_) {
      if (!shorthand.text.empty()) scenario.set(shorthand.key, shorthand.text, shorthand.option);
    }
    if (!arguments_.empty()) scenario.set_items("network.arguments", arguments_, "ARGS");
    if (!variables_.empty()) scenario.set_items("network.environment", variables_, "--env");
    for (const std::string& setting : settings_) {
      const std::size_t equals = setting.find('=');
      if (equals == std::string::npos) throw InputError("--set " + setting, "write KEY=VALUE");
      scenario.set(setting.substr(0, equals), setting.substr(equals + 1));
    }
    return scenario;
  }

  Scenario wired_scenario() const {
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

  std::string program_;
  std::vector<std::string> arguments_;
  std::array<Shorthand, 5> shorthands_{{
      {"--cpu", "CHIP", "network.cpu", "t414 or t800; by default what the program names, or t800"},
      {"--clock", "FREQUENCY", "network.clock", "Processor clock; 20MHz by default"},
      {"--memory", "SIZE", "network.memory", "Memory of each node; 2MiB by default"},
      {"--memory-cycles", "N", "network.memory_cycles",
       "Cycles of an external access; 3 by default"},
      {"--link-speed", "RATE", "network.link_speed", "5Mbit/s, 10Mbit/s or, by default, 20Mbit/s"},
  }};
  std::string network_;
  std::vector<std::string> settings_;
  std::vector<std::string> variables_;
  std::vector<std::string> folders_;
  std::string socket_;
  RunOptions options_;
};

}  // namespace

std::unique_ptr<Command> boot_command() { return std::make_unique<BootCommand>(); }

}  // namespace trigsim
