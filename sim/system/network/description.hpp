#pragma once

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

// Which links a C004 joins, both ways, before anything programs it.
struct CrossbarRoute {
  int a = 0;
  int b = 0;
};

// All that is needed to build and boot a network.
struct NetworkDescription {
  std::map<int, NodeDescription> nodes;              // by number, as in PROCESSOR n
  std::map<int, std::vector<CrossbarRoute>> routes;  // by crossbar
  std::vector<Wire> wires;
  LinkAddress host;
  std::vector<std::uint8_t> boot_file;
};

}  // namespace trigsim
