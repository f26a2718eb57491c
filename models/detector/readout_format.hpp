#pragma once

#include <cstddef>
#include <cstdint>

#include "models/detector/event.hpp"

// The words that the read-out adaptor sends to level 3: a header, then one word a hit.
namespace trigsim {

inline constexpr int phi_steps = 1 << 14;  // in a turn
inline constexpr double z_step = 0.02;     // cm
inline constexpr int z_offset = 1 << 13;

// The header can count no more. The hits that arrive later are not sent.
inline constexpr std::size_t max_readout_hits = 0xFFFF;

// The hit count in bits 0-15, and the slices that fired in bits 16-25.
std::uint32_t pack_header(std::size_t hit_count, std::uint16_t contiguity_slices);

// The row in bits 28-31, phi in bits 14-27, and z plus its offset in bits 0-13.
std::uint32_t pack_hit(const Hit& hit);

}  // namespace trigsim
