#include "models/transputer/hard_channels.hpp"

#include "models/transputer/block_move.hpp"
#include "models/transputer/instructions/alternative.hpp"

namespace trigsim {

using namespace layout;

namespace {

// Assumed: the engine has its registers when the instruction is ready to start another process.
constexpr int cycles_to_start_link = 16;

int channel_at(Word address) { return static_cast<int>((address - min_int) / 4); }

bool event_pending(const Core& core) { return core.event_request && !core.event_acknowledge; }

void start_transfer(Core& core, Word pointer, Word count) {
  const int channel = channel_at(core.breg);
  if (channel == event_channel) {
    if (event_pending(core)) {
      core.event_acknowledge = true;
      return;
    }
    count = 1;
  } else if (count == 0) {
    return;
  } else if (channel < first_input_channel) {
    core.links.start_output(channel, core.memory.read(pointer, count), link_start(core));
  } else {
    core.links.start_input(channel - first_input_channel, count, link_start(core));
  }
  core.transfers[channel] = {pointer, count};
  // The pointer stays out of the workspace: ispy's bootstrap has code in that slot.
  core.store(core.breg, instruction::wdesc(core));
  instruction::deschedule(core, core.next());
}

bool input_ready(Core& core, int channel) {
  if (channel == event_channel) return event_pending(core);
  return channel >= first_input_channel && core.links.byte_waiting(channel - first_input_channel);
}

void watch(Core& core, int channel, bool watching) {
  if (channel == event_channel) {
    core.event_watched = watching;
  } else if (channel >= first_input_channel) {
    core.links.watch(channel - first_input_channel, watching);
  }
}

}  // namespace

Time link_start(const Core& core) { return core.clock.time_of(core.cycles + cycles_to_start_link); }

void transfer_block(Core& core) {
  if (!core.reach_outside()) return;
  core.charge(1);
  start_transfer(core, core.creg, usable_count(core, core.areg));
}

void transfer_value(Core& core, Word bytes) {
  if (!core.reach_outside()) return;
  core.store(core.wptr, core.areg);
  start_transfer(core, core.wptr, bytes);
}

void reset_hard_channel(Core& core) {
  if (!core.reach_outside()) return;
  const int channel = channel_at(core.areg);
  const Transfer transfer = std::exchange(core.transfers[channel], {});
  watch(core, channel, false);
  if (channel < first_input_channel) {
    core.links.abort_output(channel);
  } else if (channel != event_channel) {
    core.memory.write(transfer.pointer, core.links.abort_input(channel - first_input_channel));
  }
  core.areg = core.load(channel_address(channel));
  core.store(channel_address(channel), not_process);
}

void enable_hard_channel(Core& core) {
  if (!core.reach_outside()) return;
  const int channel = channel_at(core.breg);
  if (input_ready(core, channel)) {
    instruction::enable_ready_guard(core);
  } else {
    watch(core, channel, true);
    core.store(core.breg, instruction::wdesc(core));
  }
  core.breg = core.creg;
}

void disable_hard_channel(Core& core) {
  if (!core.reach_outside()) return;
  const int channel = channel_at(core.creg);
  watch(core, channel, false);
  core.store(core.creg, not_process);
  instruction::select_if(core, input_ready(core, channel));
}

void end_transfer(Core& core, int channel, std::span<const std::uint8_t> received) {
  const Transfer transfer = std::exchange(core.transfers[channel], {});
  core.memory.write(transfer.pointer, received);
  if (core.status != Status::running) return;
  if (!core.descheduled && channel != event_channel) {
    core.stall += words_touched(transfer.pointer, transfer.count) +
                  core.wait_states(transfer.pointer, transfer.count);
  }
  const Word process = core.load(channel_address(channel));
  core.store(channel_address(channel), not_process);
  if (process != not_process) wake(core, process);
}

void alert_hard_channel(Core& core, int channel) {
  watch(core, channel, false);
  const Word process = core.load(channel_address(channel));
  if (core.status == Status::running && process != not_process) wake_alternative(core, process);
}

void set_event_request(Core& core, bool level) {
  core.event_request = level;
  if (!level) core.event_acknowledge = false;
  if (!event_pending(core)) return;
  if (core.transfers[event_channel].count > 0) {
    core.event_acknowledge = true;
    end_transfer(core, event_channel, {});
  } else if (core.event_watched) {
    alert_hard_channel(core, event_channel);
  }
}

}  // namespace trigsim
