#pragma once

#include <string>

namespace trigsim {

// Text as one word of a command that the user may paste into a shell.
std::string shell_word(const std::string& text);

// This program, as the user called it.
std::string program_word();

}  // namespace trigsim
