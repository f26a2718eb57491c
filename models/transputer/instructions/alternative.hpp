#pragma once

#include "models/transputer/instructions/channel.hpp"

// ALT. Its timer guards are in timers.cpp.
namespace trigsim::instruction {

template <class M>
void talt(M& m) {
  m.store(m.wptr + alt_state_slot, alt_enabling);
  m.store(m.wptr + timer_link_slot, time_not_set);
}

template <class M>
void enbs(M& m) {
  if (m.test(m.areg != 0)) m.store(m.wptr + alt_state_slot, alt_ready);
}

template <class M>
void enable_ready_guard(M& m) {
  m.charge(2);
  m.store(m.wptr + alt_state_slot, alt_ready);
}

template <class M>
void enbc(M& m) {
  if (m.test(m.areg != 0)) {
    if (is_hard_channel(m, m.breg)) return m.stepped(enable_hard_channel);
    const Value<M> partner = m.load(m.breg);
    if (m.test(partner == not_process)) {
      m.store(m.breg, wdesc(m));
    } else if (m.test(partner != wdesc(m))) {
      enable_ready_guard(m);
    }
  }
  m.breg = m.creg;
}

template <class M>
void altwt(M& m) {
  const bool ready = m.test(m.load(m.wptr + alt_state_slot) == alt_ready);
  m.store(m.wptr, none_selected);
  if (ready) return;
  m.charge(12);
  m.store(m.wptr + alt_state_slot, alt_waiting);
  deschedule(m, m.next());
}

// The first ready guard wins, and leaves the offset of its process for `altend`.
template <class M>
void select_if(M& m, bool ready) {
  const bool wins = ready && m.test(m.load(m.wptr) == none_selected);
  if (wins) m.store(m.wptr, m.areg);
  m.areg = wins ? 1 : 0;
}

template <class M>
void diss(M& m) {
  select_if(m, m.test(m.breg != 0));
  m.breg = m.creg;
}

template <class M>
void disc(M& m) {
  if (m.test(m.breg == 0)) return select_if(m, false);
  if (is_hard_channel(m, m.creg)) return m.stepped(disable_hard_channel);
  const Value<M> partner = m.load(m.creg);
  const bool own = m.test(partner == wdesc(m));
  if (own) m.store(m.creg, not_process);
  select_if(m, !own && m.test(partner != not_process));
}

}  // namespace trigsim::instruction
