#pragma once

#include <span>

#include "models/transputer/core.hpp"

// The channels of the links and of the event pin.
//
// DMA reads a message when its transfer starts, and writes one when its transfer ends. At the end
// it also takes a memory cycle for each word from the process that is then running.
namespace trigsim {

// Instructions on a hard channel. Its address, not the instruction, sets the direction.
void transfer_block(Core& core);
void transfer_value(Core& core, Word bytes);
void reset_hard_channel(Core& core);
void enable_hard_channel(Core& core);
void disable_hard_channel(Core& core);

// News from outside, between instructions. `received` is empty for an output.
void end_transfer(Core& core, int channel, std::span<const std::uint8_t> received);
void alert_hard_channel(Core& core, int channel);
void set_event_request(Core& core, bool level);

// When a link engine acts on the instruction that is executing.
Time link_start(const Core& core);

}  // namespace trigsim
