#pragma once

#include <deque>
#include <utility>

#include "models/link/wire.hpp"
#include "sim/modules/link_port.hpp"

namespace trigsim {

// A link port brought out as two pins, which is how RTL attaches to it: `port.bind(pins);`
//
// The receiver takes its phase from the rising edge of each start bit, and samples mid-bit.
class LinkPins : public sc_core::sc_module, public LinkMedium {
 public:
  SC_HAS_PROCESS(LinkPins);
  explicit LinkPins(const sc_core::sc_module_name& name, const Scope& scope = {});

  sc_core::sc_in<bool> link_in{"link_in"};
  sc_core::sc_out<bool> link_out{"link_out"};

  void catch_up() override;
  void replan() override;

 private:
  void drive();
  void on_edge();
  void on_sample();
  void sample_until(Time until);
  Time middle_of_bit(int index) const;

  std::deque<std::pair<Time, bool>> edges_;  // those of link_out that are still to come
  Alarm drive_alarm_;

  bool level_ = false;
  Time packet_start_ = never;
  int next_bit_ = 0;
  std::uint8_t byte_ = 0;
  Alarm sample_alarm_;

  WireProbes out_probes_;
  Probe in_level_;
  Probe in_byte_;
};

}  // namespace trigsim
