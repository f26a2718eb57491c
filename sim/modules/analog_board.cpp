// Verilator's headers must come before SystemC's.
#include <LinkAdaptorRtl.h>

#include "sim/modules/analog_board.hpp"
#include "sim/modules/rtl_model.hpp"

namespace trigsim {

struct AnalogBoard::Model {
  RtlModel<LinkAdaptorRtl> rtl;
  RtlProbes probes;
};

AnalogBoard::AnalogBoard(const sc_core::sc_module_name& name, LinkSpeed speed,
                         BytePort::Config config, const Scope& scope)
    : LinkAdaptor(name, speed, scope),
      model_(std::make_unique<Model>()),
      port_(std::move(config)),
      settling_(scope.bits("settling")) {
  auto& [rtl, probes] = *model_;
  probes.add(scope, "q_data", 8, rtl->q_data_o);
  probes.add(scope, "q_valid", 1, rtl->q_valid_o);
  probes.add(scope, "i_data", 8, rtl->i_data_i);
  probes.add(scope, "i_valid", 1, rtl->i_valid_i);
  probes.add(scope, "i_ack", 1, rtl->i_ack_o);
}

AnalogBoard::~AnalogBoard() = default;

void AnalogBoard::on_edge() {
  LinkAdaptorRtl& rtl = *model_->rtl;
  if (rtl.i_valid_i != 0 && rtl.i_ack_o != 0) {
    rtl.i_valid_i = 0;
    if (++replied_ == reply_->bytes.size()) finish_command();
  } else if (reply_ && now() >= ready_ && rtl.i_ack_o == 0) {
    rtl.i_data_i = reply_->bytes[replied_];
    rtl.i_valid_i = 1;
  }

  if (rtl.q_valid_o == 0) {
    rtl.q_ack_i = 0;
  } else if (rtl.q_ack_i == 0 && !reply_) {
    rtl.q_ack_i = 1;
    take(rtl.q_data_o);
  }

  clock_link(*model_, rtl.i_ack_o);
  if (rtl.i_ack_o != 0 || (rtl.q_valid_o != rtl.q_ack_i && !reply_)) wake();
  if (reply_ && rtl.i_valid_i == 0) wake_at(ready_);
}

void AnalogBoard::take(std::uint8_t byte) {
  ++bytes_received_;
  if (port_.between_commands()) begun_ = now();
  reply_ = port_.take(byte);
  if (!reply_) return;
  replied_ = 0;
  ready_ = now() + reply_->delay;
  if (reply_->delay > Time::zero()) {
    settling_.set(now(), 1);
    settling_.set(ready_, 0);
  }
  if (reply_->bytes.empty()) finish_command();
}

void AnalogBoard::finish_command() {
  Usage& usage = usage_[static_cast<std::size_t>(reply_->command) - 1];
  ++usage.count;
  usage.time += now() - begun_;
  reply_.reset();
}

}  // namespace trigsim
