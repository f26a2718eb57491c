#include "sim/cli/shell_word.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <string_view>

namespace trigsim {

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("+,-./:=_").find(letter) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string_view(&letter, 1);
  return word + '\'';
}

std::string program_word() { return shell_word(program_invocation_name); }

}  // namespace trigsim
