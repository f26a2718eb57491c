// Verilator's headers must come before SystemC's.
#include <ReadoutAdaptorRtl.h>
#include <ReadoutAdaptorRtl___024root.h>

#include "models/detector/readout_format.hpp"
#include "sim/modules/readout_adaptor.hpp"
#include "sim/modules/rtl_model.hpp"

namespace trigsim {

struct ReadoutAdaptor::Model {
  RtlModel<ReadoutAdaptorRtl> rtl;
  RtlProbes probes;
};

ReadoutAdaptor::ReadoutAdaptor(const sc_core::sc_module_name& name, LinkSpeed speed,
                               const Scope& scope)
    : LinkAdaptor(name, speed, scope), model_(std::make_unique<Model>()) {
  auto& [rtl, probes] = *model_;
  const auto& inner = *rtl->rootp;
  probes.add_enum(scope, "state", {"Collect", "Header", "Hits", "Sent"},
                  inner.readout_adaptor__DOT__state_q);
  probes.add(scope, "hit", 32, rtl->hit_i);
  probes.add(scope, "stored", 16, rtl->stored_o);
  probes.add(scope, "dropped", 32, rtl->dropped_o);
  probes.add(scope, "i_data", 8, inner.readout_adaptor__DOT__link__DOT__i_data);
  probes.add(scope, "i_valid", 1, inner.readout_adaptor__DOT__link__DOT__i_valid_q);
  probes.add(scope, "i_ack", 1, inner.readout_adaptor__DOT__link__DOT__i_ack);
  probes.add(scope, "waiting", 1, rtl->waiting_o);
  probes.add(scope, "receiving", 1, rtl->receiving_o);
  probes.add(scope, "answer_valid", 1, rtl->answer_valid_o);
  probes.add(scope, "answer", 8, rtl->answer_o);
}

ReadoutAdaptor::~ReadoutAdaptor() = default;

void ReadoutAdaptor::acquire(std::span<const Hit> hits) {
  queue_ = hits;
  empty_ = false;
  crossing_ = now();
  if (!queue_.empty()) wake_at(next_arrival());
}

void ReadoutAdaptor::send(std::uint16_t contiguity_slices) {
  slices_ = contiguity_slices;
  sent_before_ = bytes_sent();
  give(Order::send);
}

void ReadoutAdaptor::discard() { give(Order::clear); }

void ReadoutAdaptor::give(Order order) {
  order_ = order;
  ordered_at_ = now();
  wake();
}

// Never the crossing itself: like a pin, a call takes effect only on a later edge.
Time ReadoutAdaptor::next_arrival() const {
  return crossing_ + std::max(queue_.front().arrival, Time{1});
}

void ReadoutAdaptor::on_edge() {
  ReadoutAdaptorRtl& rtl = *model_->rtl;
  const Order order = now() > ordered_at_ ? order_ : Order::collect;
  rtl.clear_i = order == Order::clear || rtl.sent_o;
  if (rtl.clear_i) {
    stored_ = rtl.stored_o;
    dropped_ = rtl.dropped_o;
    queue_ = {};
    order_ = Order::collect;
    empty_ = true;
    emptied_.notify(sc_core::SC_ZERO_TIME);
  }
  rtl.accept_i = order == Order::send && queue_.empty() && !rtl.clear_i;
  rtl.slices_i = slices_;
  rtl.hit_valid_i = !queue_.empty() && next_arrival() <= now();
  if (rtl.hit_valid_i) {
    rtl.hit_i = pack_hit(queue_.front());
    queue_ = queue_.subspan(1);
  }

  if (order == Order::send && bytes_sent() == sent_before_) first_taken_at_ = now();
  clock_link(*model_, rtl.rootp->readout_adaptor__DOT__link__DOT__i_ack);
  answer_valid.write(rtl.answer_valid_o);
  answer.write(rtl.answer_o);
  if (rtl.sent_o || order != order_ || (order == Order::send && rtl.hit_valid_i)) wake();
  if (!queue_.empty()) wake_at(next_arrival());
}

}  // namespace trigsim
