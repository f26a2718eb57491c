#pragma once

#include "models/transputer/instructions/stack.hpp"

// Starting, stopping and queueing processes.
namespace trigsim::instruction {

template <class M>
Value<M> wdesc(M& m) {
  return m.wptr | m.known(m.priority);
}

template <class M>
void enqueue(M& m, Value<M> workspace, Word priority) {
  if (m.test(m.front[priority] == not_process)) {
    m.front[priority] = workspace;
  } else {
    m.store(m.back[priority] + link_slot, workspace);
  }
  m.back[priority] = workspace;
}

template <class M>
void schedule(M& m, Value<M> descriptor) {
  const Word priority = m.known(descriptor & 1);
  enqueue(m, descriptor & word_mask, priority);
  if (priority == high_priority && m.known(m.priority) == low_priority) {
    m.stepped(request_interrupt);
  }
}

template <class M>
void leave_process(M& m) {
  m.set_descheduled(true);
  m.charge(-costs::dispatch);
}

// The process will go on at `iptr`.
template <class M>
void deschedule(M& m, Value<M> iptr) {
  m.store(m.wptr + iptr_slot, iptr);
  leave_process(m);
}

template <class M>
void start_first(M& m, Word priority) {
  const Value<M> workspace = m.front[priority];
  const bool alone = m.test(workspace == m.back[priority]);
  m.front[priority] = alone ? not_process : m.load(workspace + link_slot);
  m.jump(m.load(workspace + iptr_slot));
  m.wptr = workspace & word_mask;
  m.priority = priority;
  m.periods_run = 0;
  m.set_descheduled(false);
}

// The step between processes.
template <class M>
void dispatch(M& m) {
  const bool was_high = m.known(m.priority) == high_priority;
  if (m.test(m.front[high_priority] != not_process)) {
    start_first(m, high_priority);
    if (!was_high) m.store(saved_wdesc, nothing_interrupted);
  } else if (was_high && m.test(m.load(saved_wdesc) != nothing_interrupted)) {
    m.stepped(resume_interrupted);
  } else if (m.test(m.front[low_priority] != not_process)) {
    start_first(m, low_priority);
  } else {
    m.stepped([](Core& core) { core.priority = low_priority; });
  }
}

// A jump at which a low-priority process gives way, once it has had its time.
template <class M>
void jump_or_yield(M& m, Value<M> target) {
  if (m.test(m.periods_run < 2)) return m.jump(target);
  m.stepped(end_timeslice, target);
}

template <class M>
void startp(M& m) {
  m.store(m.areg + iptr_slot, m.next() + m.breg);
  enqueue(m, m.areg & word_mask, m.known(m.priority));
}

// A points at the successor's address and the count of processes still to end.
template <class M>
void endp(M& m) {
  const Value<M> count = m.load(m.areg + 4);
  if (m.test(count == 1)) {
    m.jump(m.load(m.areg));
    m.wptr = m.areg & word_mask;
  } else {
    leave_process(m);
  }
  m.store(m.areg + 4, count - 1);
}

template <class M>
void save_queue(M& m, Word priority) {
  const Value<M> address = pop(m);
  m.store(address, m.front[priority]);
  m.store(address + 4, m.back[priority]);
}

}  // namespace trigsim::instruction
