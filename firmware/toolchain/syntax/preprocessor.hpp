#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "firmware/toolchain/syntax/token.hpp"

namespace trigsim::toolchain {

class Sources;

// The names that #IF knows, with 1 and 0 for TRUE and FALSE.
using Definitions = std::map<std::string, std::int64_t, std::less<>>;

struct Preprocessed {
  std::vector<Token> tokens;  // the last is an end token; of the directives only #PRAGMA is left
  std::string option_letters;
};

// Carries out #INCLUDE, #USE, #IF, #DEFINE and #OPTION.
Preprocessed preprocess(Sources& sources, int file, Definitions definitions);

}  // namespace trigsim::toolchain
