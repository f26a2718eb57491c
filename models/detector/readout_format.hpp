#pragma once

#include <cstdint>

#include "models/detector/event.hpp"

// The word that the read-out adaptor sends to level 3 for each hit.
namespace trigsim {

inline constexpr int phi_steps = 1 << 14;  // in a turn
inline constexpr double z_step = 0.02;     // cm
inline constexpr int z_offset = 1 << 13;

// The row in bits 28-31, phi in bits 14-27, and z plus its offset in bits 0-13.
std::uint32_t pack_hit(const Hit& hit);

}  // namespace trigsim
