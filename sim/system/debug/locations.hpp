#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/isa/program.hpp"

namespace trigsim {

// The instructions of one node at which a breakpoint stops.
struct Location {
  std::vector<Word> before;
  std::vector<Word> after;  // the first of a routine, which brings its parameters into scope
  std::string text;         // where that is; empty if the node has no such code
  int line = 0;
};

// `text` is LINE (in the program's main file), FILE:LINE or a routine's name. A line without code
// stands for the next one that has some.
Location find_location(std::string_view text, const isa::LineMap& lines);

}  // namespace trigsim
