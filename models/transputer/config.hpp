#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/link/timing.hpp"

namespace trigsim {

namespace native {
class CodePool;
}

// Processors that are given the same pool translate the same code only once.
std::shared_ptr<native::CodePool> make_code_pool();

inline constexpr Word largest_memory = Word{1} << 28;

struct TransputerConfig {
  Chip chip = Chip::t800;
  Frequency clock = megahertz(20);
  // From the lowest address, the on-chip RAM included. Rounded up to a power of two, at which
  // addresses wrap round.
  Word memory_bytes = Word{2} << 20;
  int memory_cycles = 3;  // of one external access
  std::array<LinkSpeed, links_per_chip> link_speeds{LinkSpeed::mbit20, LinkSpeed::mbit20,
                                                    LinkSpeed::mbit20, LinkSpeed::mbit20};
  // If not empty, the chip boots from this ROM, which ends at the highest address.
  std::vector<std::uint8_t> rom;
  std::shared_ptr<native::CodePool> code_pool;
};

}  // namespace trigsim
