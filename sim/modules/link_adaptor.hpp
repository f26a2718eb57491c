#pragma once

#include "models/link/timing.hpp"
#include "sim/modules/rtl_module.hpp"

namespace trigsim {

// RTL built on hw/link/link_adaptor.sv. Its two pins are wired to those of a LinkPins.
class LinkAdaptor : public RtlModule {
 public:
  sc_core::sc_in<bool> link_in{"link_in"};
  sc_core::sc_out<bool> link_out{"link_out"};

  // Those that the other end has acknowledged.
  std::int64_t bytes_sent() const { return bytes_sent_; }

 protected:
  static constexpr int clocks_per_bit = 4;

  SC_HAS_PROCESS(LinkAdaptor);
  // A port that the derived constructor adds to `sensitive` restarts the clock too.
  LinkAdaptor(const sc_core::sc_module_name& name, LinkSpeed speed, const Scope& scope)
      : RtlModule(name, megahertz(clocks_per_bit * static_cast<int>(speed)), scope) {
    SC_METHOD(wake);
    sensitive << link_in;
    dont_initialize();
  }

  // Makes one edge, with the other inputs already set, and asks for the next unless it is idle.
  template <class Model>
  void clock_link(Model& model, const std::uint8_t& i_ack) {
    const bool acknowledged = i_ack != 0;
    model.rtl->link_i = link_in.read();
    model.rtl.clock();
    bytes_sent_ += i_ack != 0 && !acknowledged;
    link_out.write(model.rtl->link_o);
    trace_edge();
    model.probes.report(now());
    if (!model.rtl->idle_o) wake();
  }

 private:
  std::int64_t bytes_sent_ = 0;
};

}  // namespace trigsim
