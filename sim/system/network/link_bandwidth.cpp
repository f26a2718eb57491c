#include "sim/system/network/kinds.hpp"
#include "sim/system/network/network_system.hpp"
#include "sim/system/network/settings.hpp"

namespace trigsim {
namespace {

NetworkKeys link_keys() { return {.cpu = "link.cpu", .link_speed = "link.speed"}; }

Schema link_settings() {
  return {
      {.name = "link.directions",
       .type = Type::integer,
       .fallback = "1",
       .help = "Whether messages go one way or both ways at once",
       .choices = {"1", "2"}},
      {.name = "link.crossbars",
       .type = Type::integer,
       .fallback = "0",
       .help = "C004 crossbars that the link passes through",
       .min = "0",
       .max = "16"},
      {.name = "link.messages",
       .type = Type::integer,
       .fallback = "16",
       .help = "Messages in each direction",
       .min = "1",
       .max = "1000"},
      {.name = "link.message_bytes",
       .type = Type::integer,
       .fallback = "4096",
       .help = "Length of each message",
       .min = "1",
       .max = "65536"},
  };
}

std::unique_ptr<System> build(const SystemContext& context) {
  const Scenario& scenario = context.scenario;
  FirmwareConstants constants;
  for (const Key& key : link_settings()) constants[key.name] = scenario.integer(key.name);
  NetworkDescription network = describe_network(scenario, std::move(constants), link_keys());
  for (Wire& wire : network.wires) {
    wire.crossbars = static_cast<int>(scenario.integer("link.crossbars"));
    if (wire.crossbars > 0) wire.place = scenario.place("link.crossbars");
  }
  return std::make_unique<NetworkSystem>(context, std::move(network), host_options(scenario));
}

}  // namespace

SystemKind link_bandwidth_kind() {
  return {"link-bandwidth", "The rate of a link between two transputers",
          join({link_settings(), network_settings("link-bandwidth.occ", link_keys())}), build,
          true};
}

}  // namespace trigsim
