#pragma once

#include <cstdint>
#include <string_view>

#include "firmware/toolchain/source/location.hpp"

namespace trigsim::toolchain {

struct Token {
  enum class Kind : std::uint8_t {
    name,
    reserved,  // a keyword or a symbol
    integer,   // decimal, or hexadecimal after a #
    real,
    character,  // with its quotes, as is a string
    string,
    directive,
    invalid,  // no fault in a line that #IF leaves out
    newline,
    end,
  };

  Kind kind = Kind::end;
  int indent = -1;  // the column on a screen, from 0, plus the indentation of the #INCLUDE
  std::string_view text;
  Location where;

  bool is(std::string_view word) const { return kind == Kind::reserved && text == word; }
  template <class... Words>
  bool is_any(Words... words) const {
    return (is(words) || ...);
  }
};

}  // namespace trigsim::toolchain
