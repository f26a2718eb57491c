#pragma once

#include <compare>

namespace trigsim::toolchain {

struct Location {
  int file = 0;    // in Sources
  int line = 0;    // from 1; 0 for what has no source
  int column = 0;  // in bytes, from 1
  auto operator<=>(const Location&) const = default;
};

}  // namespace trigsim::toolchain
