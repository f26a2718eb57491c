#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace trigsim {

// A switch of the lattice, placed relative to a hit.
struct Switch {
  bool horizontal = false;  // joins its node to the next column; otherwise to the next row out
  int rows = 0;
  int columns = 0;

  bool operator==(const Switch&) const = default;
};

// The switches that every hit closes.
using Mask = std::vector<Switch>;

// What the processor's mask memory can hold.
inline constexpr std::size_t max_mask_switches = 32;
inline constexpr int max_mask_rows = 3;
inline constexpr int max_mask_columns = 7;

// The masks in masks.txt.
std::vector<std::string> mask_names();

// `text` is a name, or a list of switches such as "V(-1,0) V(0,0) H(0,0)". Throws InputError.
Mask parse_mask(std::string_view text, const std::string& place = "mask");

}  // namespace trigsim
