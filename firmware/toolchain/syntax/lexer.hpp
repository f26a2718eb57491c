#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "firmware/toolchain/syntax/token.hpp"

namespace trigsim::toolchain {

// Every line that is not blank ends with a newline token. `text` ends with a line feed.
std::vector<Token> lex(std::string_view text, int file);

// The bytes that a character or string token stands for.
std::string text_value(const Token& token);
std::uint64_t integer_value(const Token& token);

// Fails with "expected `wanted`", or with what is wrong with an invalid token.
[[noreturn]] void fail_expecting(std::string_view wanted, const Token& found);

}  // namespace trigsim::toolchain
