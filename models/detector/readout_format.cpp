#include "models/detector/readout_format.hpp"

#include <algorithm>
#include <cmath>

#include "models/detector/geometry.hpp"

namespace trigsim {

std::uint32_t pack_hit(const Hit& hit) {
  const auto phi = static_cast<std::uint32_t>(std::lround(hit.phi * (phi_steps / full_turn)));
  const auto z = static_cast<std::uint32_t>(
      std::clamp<long>(std::lround(hit.z / z_step) + z_offset, 0, 2 * z_offset - 1));
  return std::uint32_t{hit.row} << 28 | phi % phi_steps << 14 | z;
}

}  // namespace trigsim
