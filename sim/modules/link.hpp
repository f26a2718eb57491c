#pragma once

#include <array>

#include "models/base/engine.hpp"
#include "models/link/exchange.hpp"
#include "models/link/wire.hpp"
#include "sim/modules/link_port.hpp"

namespace trigsim {

// The two wires between two link ports: `port.bind(link.a); other.bind(link.b);`
//
// The reference engine wakes for every packet. The fast one works out when the transfers will
// end, and goes through their packets only when a port or a trace needs them.
class Link : public sc_core::sc_module {
 public:
  class End : public LinkMedium {
   public:
    explicit End(Link& link) : link_(link) {}
    void catch_up() override { link_.catch_up(); }
    void replan() override { link_.replan(); }
    using LinkMedium::port;

   private:
    Link& link_;
  };

  SC_HAS_PROCESS(Link);
  Link(const sc_core::sc_module_name& name, Engine engine, const Scope& scope = {},
       Time delay = {});

  End a{*this};
  End b{*this};

 private:
  void end_of_elaboration() override;
  void catch_up();
  void replan();
  void on_packet();
  void send_singly(Exchange& exchange, Time until);
  Exchange exchange() const;
  void adopt(const Exchange& exchange);

  Engine engine_;
  Time delay_;
  std::array<LinkPort*, 2> ports_{};  // null unless both ends are bound
  std::array<WireProbes, 2> probes_;
  TimeWindow traced_{never, never};
  Time next_start_ = never;
  Exchange outcome_{};
  Time outcome_time_ = never;  // when the last of the packets in `outcome_` starts
  Alarm packet_alarm_;
};

}  // namespace trigsim
