#pragma once

#include <cstdint>
#include <string_view>

namespace trigsim {

using Word = std::uint32_t;

// The lowest address, which also stands for "no process".
inline constexpr Word min_int = 0x80000000;
inline constexpr int links_per_chip = 4;

enum class Chip : std::uint8_t { t414, t800 };

// All that tells the two chips apart, beside the instruction table.
struct ChipDescriptor {
  std::string_view name;
  Word on_chip_bytes;
  Word mem_start;  // the first address that the processor does not reserve
  bool overlaps_acknowledge;
};

constexpr ChipDescriptor describe(Chip chip) {
  if (chip == Chip::t414) return {"t414", 2048, min_int + 0x48, false};
  return {"t800", 4096, min_int + 0x70, true};
}

}  // namespace trigsim
