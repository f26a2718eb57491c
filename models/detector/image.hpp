#pragma once

#include <array>
#include <cstdint>

namespace trigsim {

inline constexpr int pad_rows = 16;      // row 0 is the innermost
inline constexpr int phi_columns = 144;  // 2.5 degrees each, from the x axis
inline constexpr int theta_slices = 10;

// One image memory: a bit for each cell of one theta slice.
struct Image {
  // Column c is bit c % 64 of word c / 64. The bits past the last column stay clear.
  using Row = std::array<std::uint64_t, 3>;

  std::array<Row, pad_rows> rows{};

  constexpr bool test(int row, int column) const {
    return (rows[row][column / 64] >> column % 64 & 1) != 0;
  }
  constexpr void set(int row, int column) {
    rows[row][column / 64] |= std::uint64_t{1} << column % 64;
  }
  bool operator==(const Image&) const = default;
};

using Images = std::array<Image, theta_slices>;

}  // namespace trigsim
