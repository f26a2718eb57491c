#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "models/isa/program.hpp"
#include "models/transputer/config.hpp"
#include "sim/system/network/wiring.hpp"

namespace trigsim {

struct NodeDescription {
  std::string name;
  TransputerConfig config;
  isa::LineMap lines;  // empty for a boot file
};

// All that is needed to build and boot a network.
struct NetworkDescription {
  std::map<int, NodeDescription> nodes;  // by number, as in PROCESSOR n
  std::vector<Wire> wires;
  std::map<int, Crossbar> routes;  // of the C004s that do not start with all links apart
  LinkSpeed crossbar_speed = LinkSpeed::mbit20;

  LinkAddress host;
  std::vector<std::uint8_t> boot_file;
  // If set, the host's link is offered here, and no iserver answers on it.
  std::filesystem::path host_socket;
};

}  // namespace trigsim
