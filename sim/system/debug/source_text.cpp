#include "sim/system/debug/source_text.hpp"

#include <sstream>
#include <utility>

#include "firmware/toolchain/source/sources.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {

const std::vector<std::string>& SourceText::lines_of(const std::string& file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  if (!is_new) return entry->second;
  // As the compiler would find it for an #INCLUDE in the working folder.
  toolchain::Sources sources(std::vector<std::string>{});
  if (const auto found = sources.find(file, sources.add("", ""))) {
    std::istringstream text(sources[*found].text);
    for (std::string line; std::getline(text, line);) entry->second.push_back(std::move(line));
  }
  return entry->second;
}

std::string SourceText::line(const std::string& file, int number) {
  const std::vector<std::string>& lines = lines_of(file);
  return number < 1 || number > std::ssize(lines) ? "" : std::string(trimmed(lines[number - 1]));
}

}  // namespace trigsim
