#include "models/networks/neural_rules.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace trigsim {

int fullest_window(std::span<const Segment> on) {
  constexpr int stride = 4;
  std::array<int, phi_columns / stride> halves{};
  for (const Segment& segment : on) ++halves[segment.column / stride];
  int fullest = 0;
  for (std::size_t at = 0; at < halves.size(); ++at) {
    fullest = std::max(fullest, halves[at] + halves[(at + 1) % halves.size()]);
  }
  return fullest;
}

int longest_chain(std::span<const Segment> on) {
  std::vector<Segment> outwards(on.begin(), on.end());
  std::ranges::sort(outwards, {}, &Segment::row);
  std::array<std::array<std::uint8_t, phi_columns>, pad_rows> ending_at{};
  int longest = 0;
  for (const Segment& segment : outwards) {
    const int length = ending_at[segment.row][segment.column] + 1;
    std::uint8_t& best = ending_at[segment.head_row()][segment.head_column()];
    best = std::max<int>(best, length);
    longest = std::max(longest, length);
  }
  return longest;
}

}  // namespace trigsim
