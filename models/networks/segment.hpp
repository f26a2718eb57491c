#pragma once

#include <string>
#include <string_view>

#include "models/detector/image.hpp"

namespace trigsim {

// One neuron of the neural trigger: a line from a node of the image outwards to a nearby node.
struct Segment {
  static constexpr int reach = 3;  // in rows and columns (Denby 1988, section 9)

  int row = 0;  // of the tail
  int column = 0;
  int rise = 1;   // rows to the head: 1 to 3
  int shift = 0;  // columns to the head: -3 to 3

  constexpr int head_row() const { return row + rise; }
  constexpr int head_column() const { return (column + shift + phi_columns) % phi_columns; }
  bool operator==(const Segment&) const = default;
};

// Such as "r3c40_r5c41": the tail, then the head.
std::string to_string(Segment segment);
// The reverse. Throws InputError, naming `place`, unless the chip has such a neuron.
Segment parse_segment(std::string_view text, const std::string& place);

}  // namespace trigsim
