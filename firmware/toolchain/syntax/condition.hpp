#pragma once

#include "firmware/toolchain/syntax/preprocessor.hpp"

namespace trigsim::toolchain {

// The value of the expression of an #IF or #DEFINE, which runs from `first` to a newline token.
std::int64_t evaluate_condition(const Token* first, const Definitions& definitions);

}  // namespace trigsim::toolchain
