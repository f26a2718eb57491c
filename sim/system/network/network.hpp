#pragma once

#include <memory>
#include <string>
#include <systemc>

#include "sim/host/iserver.hpp"
#include "sim/system/network/fabric.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

class BootWatch;
class Host;
class SocketHost;

// Transputers, the links between them and the host that boots them. It ends `system` when the
// firmware exits or a node halts.
class TransputerNetwork : public sc_core::sc_module {
 public:
  using FreeLink = Fabric::Claimed;

  SC_HAS_PROCESS(TransputerNetwork);
  // Throws InputError for a link that is wired twice, or whose ends differ in speed.
  TransputerNetwork(const sc_core::sc_module_name& name, NetworkDescription description,
                    host::Options options, const SystemContext& context, System& system);
  ~TransputerNetwork() override;

  // A link that is still free, for a device to bind. Throws InputError, beginning with `place`.
  FreeLink claim(const LinkAddress& address, const std::string& place);
  // The link that the scenario's [[device]] with this index names.
  FreeLink claim_for_device(int index);

  Transputer& node(int number) { return fabric_.node(number); }
  const NetworkDescription& description() const { return description_; }
  Fabric& fabric() { return fabric_; }
  host::Exchange& exchange() { return server_.exchange(); }

  // Adds the nodes, the links between them and the firmware's results and pictures.
  void report(Results& results);
  // For System::starved: each node's state, and what each of its processes waits for.
  Outcome deadlock();

 private:
  void attach_host(const Scope& scope);
  void provide_lists();
  void on_request();
  void on_halt();
  Outcome explained(Ending ending, const std::string& headline);

  const Scenario& scenario_;
  System& system_;
  Time patience_;
  NetworkDescription description_;
  host::Iserver server_;
  Fabric fabric_;
  std::unique_ptr<Host> host_;
  std::unique_ptr<BootWatch> boot_watch_;
  std::unique_ptr<SocketHost> socket_host_;
};

}  // namespace trigsim
