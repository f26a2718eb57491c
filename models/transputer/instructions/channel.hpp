#pragma once

#include "models/transputer/hard_channels.hpp"
#include "models/transputer/instructions/process.hpp"

// Block moves, and messages between processes.
namespace trigsim::instruction {

// Most messages are one word, which is cheaper to translate as a load and a store.
template <class M>
void copy(M& m, Value<M> to, Value<M> from, Value<M> count) {
  if (!m.test(count == 4) || !m.test(((to | from) & 3) == 0)) return m.copy(to, from, count);
  m.charge_for_data(costs::per_word_moved, costs::per_word_moved);
  m.store(to, m.load(from));
}

template <class M>
void move(M& m) {
  copy(m, m.breg, m.creg, m.areg);
  m.creg = m.creg + (((m.creg & 3) + m.areg + 3) & word_mask);
}

template <class M>
bool is_hard_channel(M& m, Value<M> channel) {
  return m.test(channel - min_int < 4 * hard_channels);
}

template <class M>
void wait_on_channel(M& m, Value<M> channel, Value<M> pointer) {
  m.store(channel, wdesc(m));
  m.store(m.wptr + pointer_slot, pointer);
  deschedule(m, m.next());
}

template <class M>
void release_channel(M& m, Value<M> channel, Value<M> partner) {
  m.store(channel, not_process);
  schedule(m, partner);
}

// Tells a process in an ALT, which is in the given state, that a guard is ready.
template <class M>
void alert(M& m, Value<M> process, Value<M> alt_state) {
  m.store(process + alt_state_slot, alt_ready);
  if (m.test(alt_state == alt_waiting)) schedule(m, process);
}

template <class M>
void in(M& m) {
  if (is_hard_channel(m, m.breg)) return m.stepped(transfer_block);
  const Value<M> partner = m.load(m.breg);
  if (m.test(partner == not_process)) {
    m.charge(1);
    return wait_on_channel(m, m.breg, m.creg);
  }
  copy(m, m.creg, m.load(partner + pointer_slot), m.areg);
  release_channel(m, m.breg, partner);
}

// Calls `deliver` with the partner's pointer if it is ready, and otherwise `wait`.
template <class M, class Deliver, class Wait>
void offer(M& m, Deliver deliver, Wait wait) {
  const Value<M> partner = m.load(m.breg);
  if (m.test(partner == not_process)) return wait();
  const Value<M> pointer = m.load(partner + pointer_slot);
  if (m.test(pointer - alt_enabling < alt_ready - not_process)) {
    wait();
    alert(m, partner, pointer);
    if (m.known(m.priority) == low_priority && m.known(partner & 1) == high_priority) {
      m.stepped(interrupt_before_leaving);
    }
    return;
  }
  deliver(pointer);
  release_channel(m, m.breg, partner);
}

template <class M>
void out(M& m) {
  if (is_hard_channel(m, m.breg)) return m.stepped(transfer_block);
  offer(
      m, [&](Value<M> pointer) { copy(m, pointer, m.creg, m.areg); },
      [&] {
        m.charge(1);
        wait_on_channel(m, m.breg, m.creg);
      });
}

// `outbyte` and `outword`. The value waits in the first word of the workspace.
template <class M>
void out_value(M& m, Word bytes) {
  if (is_hard_channel(m, m.breg)) return m.stepped(transfer_value, bytes);
  const auto deliver = [&](Value<M> pointer) {
    if (bytes == 4 && m.test((pointer & 3) == 0)) return m.store(pointer, m.areg);
    for (Word index = 0; index < bytes; ++index) m.store_byte(pointer + index, m.areg >> 8 * index);
  };
  offer(m, deliver, [&] {
    m.store(m.wptr, m.areg);
    wait_on_channel(m, m.breg, m.wptr);
  });
}

template <class M>
void resetch(M& m) {
  if (is_hard_channel(m, m.areg)) return m.stepped(reset_hard_channel);
  const Value<M> channel = m.areg;
  m.areg = m.load(channel);
  m.store(channel, not_process);
}

}  // namespace trigsim::instruction
