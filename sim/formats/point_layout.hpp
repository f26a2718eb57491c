#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "sim/formats/fields.hpp"
#include "sim/formats/line_reader.hpp"

namespace trigsim {

// Where the coordinates stand in the rows of a space-point file.
struct PointLayout {
  struct Axis {
    std::size_t column = 0;
    double unit = 1;  // in cm
  };

  char separator = blank_separator;
  std::size_t columns = 3;
  std::array<Axis, 3> axes{{{0}, {1}, {2}}};
  std::optional<std::size_t> event_column;
  std::optional<std::size_t> run_column;
  std::string header;  // its line, which files that were joined end to end repeat
};

inline constexpr std::array<char, 3> axis_names{'x', 'y', 'z'};

// Reads the titles, comments and header from the current line on, and stops on the first row of
// numbers. Throws InputError if there is none, or if its columns cannot be told apart.
PointLayout read_layout(LineReader& lines);

}  // namespace trigsim
