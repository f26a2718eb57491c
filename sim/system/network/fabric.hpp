#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/modules/crossbar.hpp"
#include "sim/modules/link.hpp"
#include "sim/modules/transputer.hpp"
#include "sim/report/results.hpp"
#include "sim/system/network/description.hpp"

namespace trigsim {

// The transputers and crossbars of a network, and the wires between them.
class Fabric {
 public:
  // A link that has been set aside, for something to bind.
  struct Claimed {
    LinkPort& port;
    LinkSpeed speed;
    std::string name;  // such as "controller.link1"
  };

  // The description must outlive it. Links stay free until `wire` or `claim` takes them.
  Fabric(const NetworkDescription& description, Engine engine, const Scope& scope);

  // Both throw InputError for a link that is missing or taken; `wire` also for unequal speeds.
  void wire(const Wire& wire);
  Claimed claim(const LinkAddress& address, const std::string& user, const std::string& place);
  // Joins two ports that have been claimed, or are not a node's.
  void join(LinkPort& a, LinkPort& b, const std::string& name, const Scope& scope, Time delay = {});

  Transputer& node(int number) { return *nodes_.at(number); }
  // Such as "node2.link1" or "the host"; empty for a free link.
  std::string user_of(const LinkAddress& address) const;
  std::vector<LinkResult> traffic();

 private:
  struct Use {
    std::string user;
    std::string place;
  };

  struct Counted {
    std::string name;
    std::vector<LinkPort*> ports;
  };

  void reserve(const LinkAddress& address, const std::string& user, const std::string& place);
  std::string name_of(const LinkAddress& address) const;
  LinkSpeed speed_of(const LinkAddress& address) const;
  Scope scope_of(const LinkAddress& address) const;
  CrossbarSwitch& crossbar(int number);
  // Null for a switched link of a crossbar, which has a socket instead.
  LinkPort* port_at(const LinkAddress& address);
  CrossbarSwitch::Socket& socket_at(const LinkAddress& address);

  const NetworkDescription& description_;
  Engine engine_;
  Scope scope_;
  std::map<int, std::unique_ptr<Transputer>> nodes_;
  std::vector<std::unique_ptr<StepObserver>> firmware_probes_;
  std::map<int, std::unique_ptr<CrossbarSwitch>> crossbars_;
  std::vector<std::unique_ptr<Link>> links_;
  std::map<LinkAddress, Use> uses_;
  std::vector<Counted> counted_;
};

}  // namespace trigsim
