#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <systemc>
#include <vector>

#include "sim/host/iserver.hpp"
#include "sim/system/network/description.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

class Host;
class Link;
class LinkPort;
class Transputer;

// Transputers, the links between them and the host that boots them. It ends `system` when the
// firmware exits or a node halts.
class TransputerNetwork : public sc_core::sc_module {
 public:
  // Throws InputError for a link that is wired twice, or whose ends differ in speed.
  TransputerNetwork(const sc_core::sc_module_name& name, NetworkDescription description,
                    host::Options options, const SystemContext& context, System& system);
  ~TransputerNetwork() override;

  // A link that is still free, for a device to bind. Throws InputError, beginning with `place`.
  struct FreeLink {
    LinkPort& port;
    LinkSpeed speed;
    std::string name;  // such as "controller.link1"
  };
  FreeLink claim(const LinkAddress& address, const std::string& place);
  // The link that the scenario's [[device]] with this index names.
  FreeLink claim_for_device(int index);

  Transputer& node(int number) { return *nodes_.at(number); }
  host::Exchange& exchange() { return server_.exchange(); }

  // Adds the nodes, the links between them and the firmware's results and pictures.
  void report(Results& results);
  // For System::starved: each node's state, and what each of its processes waits for.
  Outcome deadlock();

 private:
  NetworkDescription description_;
  host::Iserver server_;
  std::map<int, std::unique_ptr<Transputer>> nodes_;
};

}  // namespace trigsim
