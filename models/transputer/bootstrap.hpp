#pragma once

#include <span>

#include "models/transputer/core.hpp"

// Reset, and what a chip does before it has a program: boot, peek and poke.
namespace trigsim {

void halt_for_analysis(Core& core);
// Stops everything. Memory, the Error flag and the registers survive.
void hold_in_reset(Core& core);
void boot_from_rom(Core& core);
void boot_from_link(Core& core);
// The instruction `start`.
void restart(Core& core);

// News from a link while the status is `booting`.
void boot_byte_waiting(Core& core, int link);
void boot_input_done(Core& core, int link, std::span<const std::uint8_t> bytes);
void boot_output_done(Core& core);

}  // namespace trigsim
