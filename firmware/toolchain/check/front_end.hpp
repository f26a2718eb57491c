#pragma once

#include "firmware/toolchain/check/names.hpp"
#include "firmware/toolchain/options.hpp"
#include "firmware/toolchain/syntax/preprocessor.hpp"
#include "firmware/toolchain/syntax/syntax.hpp"

namespace trigsim::toolchain {

// Takes a program from text to a checked tree, and with it the parts of firmware/lib/runtime
// that it turns out to need.
class FrontEnd {
 public:
  FrontEnd(Sources& sources, Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics) {}

  // Returns the letters of the program's #OPTIONs.
  std::string read_program(int file, const std::map<std::string, Setting>& constants);
  const Tree& tree() const { return tree_; }

  // A routine of the run-time library, or null.
  Symbol* built_in(std::string_view name);

 private:
  const Syntax& read(int file, Definitions definitions);

  Sources& sources_;
  Diagnostics& diagnostics_;
  std::deque<Preprocessed> files_;
  std::deque<Syntax> syntax_;
  Tree tree_;
  std::map<std::string_view, Names> libraries_;
};

}  // namespace trigsim::toolchain
