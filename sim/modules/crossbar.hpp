#pragma once

#include <array>
#include <optional>

#include "models/link/crossbar.hpp"
#include "models/link/wire.hpp"
#include "sim/modules/link_port.hpp"

namespace trigsim {

// An IMS C004: `port.bind(crossbar.link[5]);`. Its `config` port is an ordinary end of a link.
//
// It passes packets on unchanged, each after `crossbar_delay`, so the ends acknowledge each other
// and not the switch. A packet takes the route that holds when it leaves its sender; a real switch
// would cut it short. Both engines wake for every packet.
class CrossbarSwitch : public sc_core::sc_module {
 public:
  class Socket : public LinkMedium {
   public:
    void catch_up() override;
    void replan() override;

    // Reports the packets that a bound port sends, as `name`.
    void trace(const Scope& scope, const std::string& name) { probes_.emplace(scope, name); }
    // Wires it to a socket of this or another switch, in place of a port.
    void join(Socket& other);

   private:
    friend class CrossbarSwitch;

    // The socket whose port drives this input, if any.
    Socket* origin();
    void send_due_packets();
    void pass_on(Packet packet, std::span<const std::uint8_t> content);

    CrossbarSwitch* owner_ = nullptr;
    int index_ = 0;
    Socket* joined_ = nullptr;
    Alarm departure_;
    std::optional<WireProbes> probes_;
  };

  SC_HAS_PROCESS(CrossbarSwitch);
  CrossbarSwitch(const sc_core::sc_module_name& name, LinkSpeed speed, Crossbar routes = {});

  std::array<Socket, crossbar_links> link;
  LinkPort config;

  const Crossbar& routes() const { return routes_; }

 private:
  void serve_configuration();
  Socket* source_of(int output);

  Crossbar routes_;
  LinkSpeed speed_;
};

}  // namespace trigsim
