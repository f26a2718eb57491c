#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace trigsim::toolchain {

// BOOL, INT, REAL32 or []BYTE in occam. An integer too large for INT is an INT64.
using Setting = std::variant<bool, std::int64_t, double, std::string>;

enum class ErrorMode {
  halt,       // an error halts its processor
  stop,       // an error stops its process
  universal,  // as `halt`, until the program clears the halt-on-error flag; then as `stop`
};

}  // namespace trigsim::toolchain
