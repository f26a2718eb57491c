#include "sim/system/network/settings.hpp"

#include <fmt/format.h>

namespace trigsim {
namespace {

Key for_one_node(Key key, const std::string& name) {
  key.name = "network.node.N." + name;
  key.fallback.clear();
  key.help += ", for node N alone";
  return key;
}

}  // namespace

Schema network_settings(const std::string& firmware, const NetworkKeys& keys) {
  const Key cpu{.name = keys.cpu,
                .help = "Chip, in place of the one that the firmware or the wiring names, or t800",
                .choices = {"t414", "t800"}};
  const Key clock{.name = "network.clock",
                  .type = Type::frequency,
                  .fallback = "20MHz",
                  .help = "Processor clock",
                  .min = "1MHz",
                  .max = "1GHz"};
  const Key memory{.name = "network.memory",
                   .type = Type::size,
                   .fallback = "2MiB",
                   .help = "Memory, the on-chip RAM included",
                   .min = "2KiB",
                   .max = "256MiB"};
  const Key memory_cycles{.name = "network.memory_cycles",
                          .type = Type::integer,
                          .fallback = "3",
                          .help = "Processor cycles of an access to external memory",
                          .min = "1",
                          .max = "16"};
  const Key link_speed{.name = keys.link_speed,
                       .type = Type::bit_rate,
                       .fallback = "20Mbit/s",
                       .help = "Speed of the links",
                       .choices = {"5Mbit/s", "10Mbit/s", "20Mbit/s"}};
  Key link0_speed = for_one_node(link_speed, "link0_speed");
  link0_speed.help = "Speed of link 0 of node N, if it differs from the other three";
  return {
      {.name = "network.firmware",
       .type = Type::firmware,
       .fallback = firmware,
       .help = "An occam or assembler source (.occ, .s), or a boot file"},
      {.name = "network.error_mode",
       .help = "What an error in a source does, if not halt",
       .choices = {"halt", "stop", "universal"}},
      {.name = "network.include",
       .type = Type::file,
       .help = "Folders to search for #INCLUDE and #USE",
       .list = true},
      {.name = "network.define", .help = "Constants for a source, as NAME=VALUE", .list = true},
      cpu,
      clock,
      memory,
      memory_cycles,
      link_speed,
      {.name = "network.shape", .help = "Wiring as pipeline:N, ring:N, tree:N or torus:WxH"},
      {.name = "network.wiring", .type = Type::file, .help = "An INMOS .map or a spy.net table"},
      {.name = "network.wires", .help = "Wires, such as 0.2-1.1 or 1.3-c0.5", .list = true},
      {.name = "network.host", .help = "Link that the host is on, if not the first node's link 0"},
      {.name = "network.host_time",
       .type = Type::time,
       .fallback = "10us",
       .help = "Time that the host takes over a request",
       .min = "0s",
       .max = "1s"},
      {.name = "network.patience",
       .type = Type::time,
       .fallback = "30s",
       .help = "Time for which firmware may do nothing but poll for keys after its input has ended",
       .min = "0s"},
      {.name = "network.arguments", .help = "The firmware's command line", .list = true},
      {.name = "network.environment", .help = "Its variables, as NAME=VALUE", .list = true},
      {.name = "network.node.N.name", .help = "Name of node N in results and traces"},
      for_one_node({.help = "Chip", .choices = cpu.choices}, "cpu"),
      for_one_node(clock, "clock"),
      for_one_node(memory, "memory"),
      for_one_node(memory_cycles, "memory_cycles"),
      for_one_node(link_speed, "link_speed"),
      link0_speed,
      {.name = "network.crossbar.N.routes",
       .help = "Pairs of links that C004 number N joins at the start, such as 3-17",
       .list = true},
  };
}

Schema device_settings(std::vector<std::string> kinds) {
  return {
      {.name = "device.N.kind", .help = "What the device is", .choices = std::move(kinds)},
      {.name = "device.N.link", .help = "The link that it is on, as NODE.LINK"},
  };
}

host::Options host_options(const Scenario& scenario) {
  host::Options options;
  if (scenario.has("network.firmware")) {
    options.program = scenario.file("network.firmware").filename();
  }
  options.arguments = scenario.texts("network.arguments");
  options.request_time = scenario.time("network.host_time");
  for (const std::string& variable : scenario.texts("network.environment")) {
    const std::size_t equals = variable.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw scenario.error("network.environment", fmt::format("{:?} is not NAME=VALUE", variable));
    }
    options.environment[variable.substr(0, equals)] = variable.substr(equals + 1);
  }
  return options;
}

}  // namespace trigsim
