#include "sim/system/network/fabric.hpp"

#include <fmt/format.h>

#include "models/base/input_error.hpp"
#include "sim/system/network/firmware_probes.hpp"

namespace trigsim {
namespace {

constexpr int most_crossbars = 1024;

}  // namespace

Fabric::Fabric(const NetworkDescription& description, Engine engine, const Scope& scope)
    : description_(description), engine_(engine), scope_(scope) {
  const auto code_pool = make_code_pool();
  for (const auto& [number, node] : description.nodes) {
    TransputerConfig config = node.config;
    config.code_pool = code_pool;
    nodes_[number] = std::make_unique<Transputer>(fmt::format("node{}", number).c_str(), config,
                                                  engine, scope.child(node.name));
    firmware_probes_.push_back(probe_firmware(*nodes_[number], node.lines, scope.child(node.name)));
  }
}

void Fabric::wire(const Wire& wire) {
  if (wire.a == wire.b) {
    throw InputError(wire.place, fmt::format("link {} is wired to itself", to_string(wire.a)));
  }
  reserve(wire.a, name_of(wire.b), wire.place);
  reserve(wire.b, name_of(wire.a), wire.place);
  const LinkSpeed speed = speed_of(wire.a);
  if (speed != speed_of(wire.b)) {
    throw InputError(wire.place,
                     fmt::format("link {} runs at {} Mbit/s, but link {} at {}", to_string(wire.a),
                                 static_cast<int>(speed), to_string(wire.b),
                                 static_cast<int>(speed_of(wire.b))));
  }
  if (speed == LinkSpeed::mbit5 &&
      (wire.a.on_crossbar || wire.b.on_crossbar || wire.crossbars > 0)) {
    throw InputError(wire.place, "a C004 crossbar runs at 10 or 20 Mbit/s, not at 5");
  }

  const std::string name = name_of(wire.a) + "-" + name_of(wire.b);
  LinkPort* a = port_at(wire.a);
  LinkPort* b = port_at(wire.b);
  if (a != nullptr && b != nullptr) {
    join(*a, *b, name, scope_of(wire.a), wire.crossbars * crossbar_delay(speed));
  } else if (a == nullptr && b == nullptr) {
    socket_at(wire.a).join(socket_at(wire.b));
  } else {
    LinkPort* port = a != nullptr ? a : b;
    CrossbarSwitch::Socket& socket = socket_at(a != nullptr ? wire.b : wire.a);
    port->bind(socket);
    socket.trace(scope_of(a != nullptr ? wire.a : wire.b), "to_crossbar");
    counted_.push_back({name, {port}});
  }
}

Fabric::Claimed Fabric::claim(const LinkAddress& address, const std::string& user,
                              const std::string& place) {
  if (address.on_crossbar) throw InputError(place, "this must be a link of a transputer");
  reserve(address, user, place);
  return {*port_at(address), speed_of(address), name_of(address)};
}

void Fabric::join(LinkPort& a, LinkPort& b, const std::string& name, const Scope& scope,
                  Time delay) {
  const std::string module = fmt::format("wire{}", links_.size());
  Link& link = *links_.emplace_back(std::make_unique<Link>(module.c_str(), engine_, scope, delay));
  a.bind(link.a);
  b.bind(link.b);
  counted_.push_back({name, {&a, &b}});
}

std::string Fabric::user_of(const LinkAddress& address) const {
  const auto use = uses_.find(address);
  return use == uses_.end() ? "" : use->second.user;
}

std::vector<LinkResult> Fabric::traffic() {
  std::vector<LinkResult> links;
  for (const auto& [name, ports] : counted_) {
    LinkResult& link = links.emplace_back(LinkResult{name});
    for (LinkPort* port : ports) link.bytes += static_cast<std::int64_t>(port->bytes_sent());
  }
  return links;
}

void Fabric::reserve(const LinkAddress& address, const std::string& user,
                     const std::string& place) {
  if (address.on_crossbar ? address.unit >= most_crossbars : !nodes_.contains(address.unit)) {
    throw InputError(place, address.on_crossbar
                                ? fmt::format("crossbars are numbered below {}", most_crossbars)
                                : fmt::format("there is no node {}", address.unit));
  }
  const auto [use, is_new] = uses_.try_emplace(address, Use{user, place});
  if (is_new) return;
  const auto& [first_user, first_place] = use->second;
  const bool elsewhere = !first_place.empty() && first_place != place;
  throw InputError(
      place, fmt::format("link {} is wired twice: it already goes to {}{}", to_string(address),
                         first_user, elsewhere ? " (" + first_place + ")" : ""));
}

std::string Fabric::name_of(const LinkAddress& address) const {
  if (address.is_configuration_link()) return fmt::format("crossbar{}.config", address.unit);
  if (address.on_crossbar) return fmt::format("crossbar{}.link{}", address.unit, address.link);
  const auto node = description_.nodes.find(address.unit);
  if (node == description_.nodes.end()) return to_string(address);
  return fmt::format("{}.link{}", node->second.name, address.link);
}

LinkSpeed Fabric::speed_of(const LinkAddress& address) const {
  if (address.on_crossbar) return description_.crossbar_speed;
  return description_.nodes.at(address.unit).config.link_speeds.at(address.link);
}

Scope Fabric::scope_of(const LinkAddress& address) const { return scope_.child(name_of(address)); }

CrossbarSwitch& Fabric::crossbar(int number) {
  std::unique_ptr<CrossbarSwitch>& crossbar = crossbars_[number];
  if (!crossbar) {
    const auto routes = description_.routes.find(number);
    crossbar = std::make_unique<CrossbarSwitch>(
        fmt::format("crossbar{}", number).c_str(), description_.crossbar_speed,
        routes == description_.routes.end() ? Crossbar{} : routes->second);
  }
  return *crossbar;
}

LinkPort* Fabric::port_at(const LinkAddress& address) {
  if (!address.on_crossbar) return &node(address.unit).link[address.link];
  return address.is_configuration_link() ? &crossbar(address.unit).config : nullptr;
}

CrossbarSwitch::Socket& Fabric::socket_at(const LinkAddress& address) {
  return crossbar(address.unit).link.at(address.link);
}

}  // namespace trigsim
