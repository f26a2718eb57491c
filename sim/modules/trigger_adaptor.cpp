// Verilator's headers must come before SystemC's.
#include <TriggerAdaptorRtl.h>
#include <TriggerAdaptorRtl___024root.h>

#include "sim/modules/rtl_model.hpp"
#include "sim/modules/trigger_adaptor.hpp"

namespace trigsim {

struct TriggerAdaptor::Model {
  RtlModel<TriggerAdaptorRtl> rtl;
  RtlProbes probes;
};

TriggerAdaptor::TriggerAdaptor(const sc_core::sc_module_name& name, LinkSpeed speed,
                               const Scope& scope)
    : LinkAdaptor(name, speed, scope), model_(std::make_unique<Model>()) {
  sensitive << contiguity_valid << neural_valid << end_of_run;

  auto& [rtl, probes] = *model_;
  const auto& inner = *rtl->rootp;
  probes.add_enum(scope, "state", {"Contiguity", "Neural", "Sent"},
                  inner.trigger_adaptor__DOT__state_q);
  probes.add(scope, "i_data", 8, inner.trigger_adaptor__DOT__link__DOT__i_data);
  probes.add(scope, "i_valid", 1, inner.trigger_adaptor__DOT__link__DOT__i_valid_q);
  probes.add(scope, "i_ack", 1, inner.trigger_adaptor__DOT__link__DOT__i_ack);
  probes.add(scope, "sent", 1, rtl->sent_o);
  probes.add(scope, "waiting", 1, rtl->waiting_o);
  probes.add(scope, "receiving", 1, rtl->receiving_o);
  probes.add(scope, "verdict_valid", 1, rtl->verdict_valid_o);
  probes.add(scope, "verdict", 8, rtl->verdict_o);
}

TriggerAdaptor::~TriggerAdaptor() = default;

void TriggerAdaptor::on_edge() {
  TriggerAdaptorRtl& rtl = *model_->rtl;
  rtl.contiguity_valid_i = contiguity_valid.read();
  rtl.contiguity_slices_i = contiguity_slices.read();
  rtl.contiguity_sectors_i = contiguity_sectors.read();
  rtl.cut_short_i = cut_short.read();
  rtl.neural_valid_i = neural_valid.read();
  rtl.neural_slices_i = neural_slices.read();
  rtl.end_of_run_i = end_of_run.read();

  clock_link(*model_, rtl.rootp->trigger_adaptor__DOT__link__DOT__i_ack);
  sent.write(rtl.sent_o);
  waiting.write(rtl.waiting_o);
  receiving.write(rtl.receiving_o);
  verdict_valid.write(rtl.verdict_valid_o);
  verdict.write(rtl.verdict_o);
}

}  // namespace trigsim
