#pragma once

#include "models/isa/chip.hpp"

// The words that the processor itself gives a meaning to.
namespace trigsim::layout {

inline constexpr Word not_process = min_int;
inline constexpr Word high_priority = 0;
inline constexpr Word low_priority = 1;

// The channels of the links and the event pin, numbered as for PLACE: 0-3 out, 4-7 in, 8 event.
inline constexpr int first_input_channel = 4;
inline constexpr int event_channel = 8;
inline constexpr int hard_channels = 9;

constexpr Word channel_address(int channel) { return min_int + 4 * channel; }
constexpr Word timer_queue(Word priority) { return min_int + 0x24 + 4 * priority; }

// Where an interrupted low-priority process is kept.
inline constexpr Word saved_wdesc = min_int + 0x2C;
inline constexpr Word saved_iptr = min_int + 0x30;
inline constexpr Word saved_areg = min_int + 0x34;
inline constexpr Word saved_breg = min_int + 0x38;
inline constexpr Word saved_creg = min_int + 0x3C;
inline constexpr Word saved_status = min_int + 0x40;
inline constexpr Word saved_ereg = min_int + 0x44;
inline constexpr Word nothing_interrupted = not_process | low_priority;

inline constexpr Word error_bit = Word{1} << 31;
inline constexpr Word halt_on_error_bit = Word{1} << 7;
inline constexpr Word leaving_bit = Word{1} << 1;  // the saved process is not to be resumed

// Byte offsets from the workspace of a process that is not running.
inline constexpr Word iptr_slot = -4;
inline constexpr Word link_slot = -8;
inline constexpr Word pointer_slot = -12;
inline constexpr Word alt_state_slot = pointer_slot;
inline constexpr Word timer_link_slot = -16;
inline constexpr Word time_slot = -20;

inline constexpr Word alt_enabling = min_int + 1;
inline constexpr Word alt_waiting = min_int + 2;
inline constexpr Word alt_ready = min_int + 3;
inline constexpr Word time_set = min_int + 1;
inline constexpr Word time_not_set = min_int + 2;
inline constexpr Word none_selected = -1;

}  // namespace trigsim::layout
