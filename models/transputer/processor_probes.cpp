#include "models/transputer/processor_probes.hpp"

namespace trigsim {
namespace {

std::string_view activity(const Processor& processor) {
  const State& state = processor.state();
  if (state.status == Status::booting) return "(boot)";
  if (state.status != Status::running) return "(halted)";
  if (state.cycles >= state.timer_due) return "(timer)";
  if (processor.idle()) return "(idle)";
  if (state.interrupt_due && !state.descheduled) return "(interrupt)";
  if (state.stall > 0) return "(memory)";
  if (state.descheduled) return "(schedule)";
  const auto op = processor.next_instruction().op;
  return op ? isa::info(*op).mnemonic : "(illegal)";
}

}  // namespace

ProcessorProbes::ProcessorProbes(const Scope& scope)
    : iptr_(scope.bits("iptr", 32)),
      wptr_(scope.bits("wptr", 32)),
      areg_(scope.bits("areg", 32)),
      breg_(scope.bits("breg", 32)),
      creg_(scope.bits("creg", 32)),
      mnemonic_(scope.text("mnemonic")),
      priority_(scope.text("priority")),
      idle_(scope.bits("idle")),
      error_(scope.bits("error")) {
  if (iptr_ || wptr_ || areg_ || breg_ || creg_ || mnemonic_ || priority_ || idle_ || error_) {
    window_ = {scope.window().from - lead, scope.window().to};
  }
}

void ProcessorProbes::report_all(Time time, const Processor& processor) const {
  const State& state = processor.state();
  iptr_.set(time, state.iptr);
  wptr_.set(time, state.wptr);
  areg_.set(time, state.areg);
  breg_.set(time, state.breg);
  creg_.set(time, state.creg);
  if (mnemonic_) mnemonic_.set_text(time, activity(processor));
  priority_.set_text(time, state.priority == layout::high_priority ? "high" : "low");
  idle_.set(time, processor.idle());
  error_.set(time, state.error);
}

}  // namespace trigsim
