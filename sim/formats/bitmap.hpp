#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace trigsim {

// A byte for each cell of a rectangle, row by row from the top.
struct Bitmap {
  static constexpr int longest_side = 8192;  // in a user's file

  Bitmap() = default;
  Bitmap(int columns, int rows)
      : width(columns), height(rows), cells(static_cast<std::size_t>(columns) * rows) {}

  std::uint8_t& at(int x, int y) { return cells[y * width + x]; }
  std::uint8_t at(int x, int y) const { return cells[y * width + x]; }
  std::span<std::uint8_t> row(int y) { return std::span(cells).subspan(y * width, width); }
  std::span<const std::uint8_t> row(int y) const {
    return std::span(cells).subspan(y * width, width);
  }
  bool operator==(const Bitmap&) const = default;

  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells;
};

}  // namespace trigsim
