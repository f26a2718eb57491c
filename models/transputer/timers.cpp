#include "models/transputer/timers.hpp"

#include "models/transputer/instructions/alternative.hpp"

namespace trigsim {

using namespace layout;

namespace {

// For each process that a walk along a queue passes. Assumed: two loads and a comparison.
constexpr Word cycles_per_queue_entry = 6;

bool after(Word time, Word other) { return as_signed(time - other) > 0; }

std::int64_t ticks(const Core& core, Word priority) {
  if (core.clocks_started == no_cycle) return 0;
  const Time elapsed = core.clock.time_of(core.cycles) - core.clock.time_of(core.clocks_started);
  return elapsed / costs::timer_tick(priority);
}

Cycle first_due(const Core& core, Word priority) {
  const Word first = core.memory.word(timer_queue(priority));
  if (first == not_process || core.clocks_started == no_cycle) return no_cycle;
  const std::int32_t ahead =
      as_signed(core.memory.word(first + time_slot) - clock_value(core, priority));
  if (ahead <= 0) return core.cycles;
  const Time start = core.clock.time_of(core.clocks_started);
  return core.clock.cycle_at(start + (ticks(core, priority) + ahead) * costs::timer_tick(priority));
}

void plan_next_expiry(Core& core) {
  core.timer_due = std::min(first_due(core, high_priority), first_due(core, low_priority));
}

// The word that points at the first process for which `stop` holds, or at the queue's end.
template <class Stop>
Word find_in_queue(Core& core, Stop stop) {
  Word pointer = timer_queue(core.priority);
  // A program can corrupt its queue into a loop, but no true queue has more entries than this.
  for (Word passed = 0; passed < core.memory.size() / 4; ++passed) {
    const Word process = core.load(pointer);
    if (process == not_process || stop(process)) break;
    pointer = process + timer_link_slot;
    core.stall += cycles_per_queue_entry;
  }
  return pointer;
}

void sleep_until_after(Core& core, Word time) {
  const Word due = time + 1;
  const Word pointer =
      find_in_queue(core, [&](Word process) { return after(core.load(process + time_slot), due); });
  core.store(core.wptr + timer_link_slot, core.memory.word(pointer));
  core.store(core.wptr + time_slot, due);
  core.store(core.wptr + alt_state_slot, alt_waiting);
  core.store(pointer, core.wptr);
  instruction::deschedule(core, core.next());
  plan_next_expiry(core);
}

void leave_queue(Core& core) {
  const Word pointer = find_in_queue(core, [&](Word process) { return process == core.wptr; });
  if (core.memory.word(pointer) == core.wptr) {
    core.store(pointer, core.load(core.wptr + timer_link_slot));
  }
  core.store(core.wptr + timer_link_slot, time_not_set);
  plan_next_expiry(core);
}

}  // namespace

void start_clocks(Core& core, Word value) {
  core.clock_origin = {value, value};
  core.clocks_started = core.cycles;
  plan_next_expiry(core);
}

void stop_clocks(Core& core) {
  core.clock_origin = {clock_value(core, high_priority), clock_value(core, low_priority)};
  core.clocks_started = core.timer_due = no_cycle;
}

Word clock_value(const Core& core, Word priority) {
  return core.clock_origin[priority] + static_cast<Word>(ticks(core, priority));
}

void expire_timer(Core& core) {
  for (const Word priority : {high_priority, low_priority}) {
    if (first_due(core, priority) > core.cycles) continue;
    const Word process = core.load(timer_queue(priority)) & instruction::word_mask;
    core.store(timer_queue(priority), core.load(process + timer_link_slot));
    core.store(process + timer_link_slot, time_set);
    core.store(process + time_slot, clock_value(core, priority));
    wake_alternative(core, process | priority);
    break;
  }
  plan_next_expiry(core);
}

void timer_input(Core& core) {
  if (after(clock_value(core, core.priority), core.areg)) return;
  core.charge(26);
  sleep_until_after(core, core.areg);
}

void enable_timer(Core& core) {
  if (core.areg != 0) {
    const bool first = core.load(core.wptr + timer_link_slot) == time_not_set;
    if (first) core.store(core.wptr + timer_link_slot, time_set);
    if (first || after(core.load(core.wptr + time_slot), core.breg)) {
      core.store(core.wptr + time_slot, core.breg);
    }
  }
  core.breg = core.creg;
}

void timer_alt_wait(Core& core) {
  const Word present = clock_value(core, core.priority);
  const bool timed = core.load(core.wptr + timer_link_slot) == time_set;
  const Word time = core.load(core.wptr + time_slot);
  if (core.load(core.wptr + alt_state_slot) == alt_ready || (timed && after(present, time))) {
    core.store(core.wptr, none_selected);
    core.store(core.wptr + alt_state_slot, alt_ready);
    core.store(core.wptr + time_slot, present);
  } else if (timed) {
    core.charge(33);
    core.store(core.wptr, none_selected);
    sleep_until_after(core, time);
  } else {
    instruction::altwt(core);
  }
}

void disable_timer(Core& core) {
  bool ready = false;
  if (core.breg != 0) {
    const Word link = core.load(core.wptr + timer_link_slot);
    if (link == time_set) {
      ready = after(core.load(core.wptr + time_slot), core.creg);
    } else if (link != time_not_set) {
      leave_queue(core);
    }
  }
  instruction::select_if(core, ready);
}

}  // namespace trigsim
