#pragma once

#include <map>
#include <string>
#include <vector>

#include "firmware/toolchain/compile.hpp"
#include "sim/host/options.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/system/network/description.hpp"

namespace trigsim {

// The names of the two settings that a scenario may keep in a table of its own.
struct NetworkKeys {
  std::string cpu = "network.cpu";
  std::string link_speed = "network.link_speed";
};

// The keys of [network]. `firmware` is the default for network.firmware.
Schema network_settings(const std::string& firmware = {}, const NetworkKeys& keys = {});
// The keys of [[device]], for a system that offers these kinds.
Schema device_settings(std::vector<std::string> kinds);

using FirmwareConstants = std::map<std::string, toolchain::Setting>;

// Compiles or reads network.firmware, and settles each node's configuration and the wires.
// The firmware sees `constants`, and the scenario's own, as VALs.
NetworkDescription describe_network(const Scenario& scenario, FirmwareConstants constants = {},
                                    const NetworkKeys& keys = {});
// The same without firmware, for a network that an outside program boots.
NetworkDescription describe_bare_network(const Scenario& scenario);

// The guest's arguments and variables. It has no standard input.
host::Options host_options(const Scenario& scenario);

}  // namespace trigsim
