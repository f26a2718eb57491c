#pragma once

#include <cstdint>
#include <memory>

#include "sim/modules/link_adaptor.hpp"

namespace trigsim {

// hw/link/trigger_adaptor.sv, which describes the ports.
//
// Probes: clk, state, i_data, i_valid, i_ack, sent, waiting, receiving, verdict_valid, verdict.
class TriggerAdaptor : public LinkAdaptor {
 public:
  sc_core::sc_in<bool> contiguity_valid{"contiguity_valid"};
  sc_core::sc_in<std::uint16_t> contiguity_slices{"contiguity_slices"};
  sc_core::sc_in<std::uint16_t> contiguity_sectors{"contiguity_sectors"};
  sc_core::sc_in<bool> cut_short{"cut_short"};
  sc_core::sc_in<bool> neural_valid{"neural_valid"};
  sc_core::sc_in<std::uint16_t> neural_slices{"neural_slices"};
  sc_core::sc_in<bool> end_of_run{"end_of_run"};

  sc_core::sc_out<bool> sent{"sent"};
  sc_core::sc_out<bool> waiting{"waiting"};
  sc_core::sc_out<bool> receiving{"receiving"};
  sc_core::sc_out<bool> verdict_valid{"verdict_valid"};
  sc_core::sc_out<std::uint8_t> verdict{"verdict"};

  TriggerAdaptor(const sc_core::sc_module_name& name, LinkSpeed speed, const Scope& scope = {});
  ~TriggerAdaptor() override;

 private:
  struct Model;

  void on_edge() override;

  std::unique_ptr<Model> model_;
};

}  // namespace trigsim
