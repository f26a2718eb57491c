#pragma once

#include <cstdint>

#include "models/base/time.hpp"
#include "models/isa/chip.hpp"

namespace trigsim {

// The three speeds of an INMOS link. The value is in Mbit/s.
enum class LinkSpeed : std::uint8_t { mbit5 = 5, mbit10 = 10, mbit20 = 20 };

inline constexpr int data_packet_bits = 11;  // 1, 1, the byte from its lowest bit, 0
inline constexpr int acknowledge_bits = 2;   // 1, 0

constexpr Time bit_time(LinkSpeed speed) { return Time{1us} / static_cast<int>(speed); }

// How quickly one end of a link answers. Both delays run from the arrival of a start bit.
struct LinkTiming {
  Time bit;
  Time data_to_acknowledge;
  Time acknowledge_to_data;
};

// The delays are fitted to the data sheets' rates: see docs/accuracy.md.
constexpr LinkTiming link_timing(Chip chip, LinkSpeed speed) {
  const Time bit = bit_time(speed);
  if (describe(chip).overlaps_acknowledge) return {bit, bit * 21 / 4, bit * 7 / 2 + 125ns};
  return {bit, bit * 13, bit * 12};
}

// What a C004 adds in each direction: 1.9 bits, as measured at CERN.
constexpr Time crossbar_delay(LinkSpeed speed) { return bit_time(speed) * 19 / 10; }

}  // namespace trigsim
