#include "models/transputer/scheduler.hpp"

#include "models/transputer/instructions/channel.hpp"

namespace trigsim {

using namespace layout;

namespace {

template <class Queue>
void queue_between_instructions(Core& core, Queue queue) {
  const Cycle owed = std::exchange(core.stall, 0);
  queue();
  core.stall = owed;
  core.cycles += costs::wake;
  core.pay_wait_states();
}

}  // namespace

bool is_idle(const State& state) {
  if (state.status != Status::running) return true;
  return state.descheduled && state.priority == low_priority && state.stall == 0 &&
         state.front[high_priority] == not_process && state.front[low_priority] == not_process;
}

void request_interrupt(Core& core) {
  core.interrupt_due = true;
  // A process that waits for a message cannot start before the message is copied.
  core.charge_for_data(std::min<Cycle>(std::exchange(core.stall, 0), ~Word{0}), ~Word{0});
}

void interrupt_before_leaving(Core& core) {
  if (!core.interrupt_due) return;
  core.leaving = true;
  core.set_descheduled(false);
  core.charge(costs::dispatch);
}

void take_interrupt(Core& core) {
  core.store(saved_wdesc, core.wptr | low_priority);
  core.store(saved_iptr, core.iptr);
  core.store(saved_areg, core.areg);
  core.store(saved_breg, core.breg);
  core.store(saved_creg, core.creg);
  const Word leaving = std::exchange(core.leaving, false) ? leaving_bit : 0;
  core.store(saved_status, status_word(core) | leaving);
  core.store(saved_ereg, core.ereg);
  core.interrupted = {core, core.move_2d, std::exchange(core.stall, 0)};
  core.cycles += std::exchange(core.pipeline.fpu_left, 0) + costs::interrupt;
  core.rounding = rounding::nearest;
  core.priority = high_priority;
  core.descheduled = true;
  core.interrupt_due = false;
}

void resume_interrupted(Core& core) {
  core.wptr = core.load(saved_wdesc) & instruction::word_mask;
  core.jump(core.load(saved_iptr));
  core.areg = core.load(saved_areg);
  core.breg = core.load(saved_breg);
  core.creg = core.load(saved_creg);
  const Word status = core.load(saved_status);
  set_status_word(core, status);
  core.ereg = core.load(saved_ereg);
  core.store(saved_wdesc, nothing_interrupted);

  const Registers& kept = core.interrupted.registers;
  core.periods_run = kept.periods_run;
  core.fp = kept.fp;
  core.fp_is_double = kept.fp_is_double;
  core.rounding = kept.rounding;
  core.fp_error = kept.fp_error;
  core.move_2d = core.interrupted.move_2d;
  core.stall = core.interrupted.stall;
  core.priority = low_priority;
  core.set_descheduled((status & leaving_bit) != 0);
  core.charge(costs::resume - costs::dispatch);
}

void count_periods(Core& core) {
  const auto period_at = [&](Cycle cycle) {
    return core.clock.time_of(cycle) / costs::timeslice_period;
  };
  const auto present = period_at(core.cycles);
  Word& periods =
      core.priority == low_priority ? core.periods_run : core.interrupted.registers.periods_run;
  periods = std::min<Cycle>(periods + present - period_at(core.next_period) + 1, 2);
  core.next_period = core.clock.cycle_at((present + 1) * costs::timeslice_period);
}

bool at_timeslice_point(const Core& core) {
  using namespace isa::literals;
  const auto op = core.decode().op;
  return op == "j"_op || op == "lend"_op;
}

void end_timeslice(Core& core, Word iptr) {
  core.charge(costs::timeslice);
  instruction::deschedule(core, iptr);
  instruction::enqueue(core, core.wptr, core.priority);
}

void wake(Core& core, Word wdesc) {
  queue_between_instructions(core, [&] { instruction::schedule(core, wdesc); });
}

void wake_alternative(Core& core, Word wdesc) {
  queue_between_instructions(
      core, [&] { instruction::alert(core, wdesc, core.load(wdesc + alt_state_slot)); });
}

void set_error(Core& core) {
  if (!std::exchange(core.error, true) && core.halt_on_error) core.status = Status::halted_on_error;
}

Word status_word(const State& state) {
  return (state.error ? error_bit : 0) | (state.halt_on_error ? halt_on_error_bit : 0);
}

void set_status_word(State& state, Word status) {
  state.error = (status & error_bit) != 0;
  state.halt_on_error = (status & halt_on_error_bit) != 0;
}

}  // namespace trigsim
