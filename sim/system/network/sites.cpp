#include "sim/system/network/sites.hpp"

namespace trigsim {
namespace {

std::string without_folder(const std::string& path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

const Site& Sites::at(Word address) {
  const auto [entry, is_new] = known_.try_emplace(address);
  if (is_new) {
    const isa::LineEntry* line = lines_.line_at(address);
    entry->second = {line, lines_.frame_at(address), line ? place_of(lines_, address) : ""};
  }
  return entry->second;
}

std::string file_name(const isa::LineMap& lines, int file) {
  return without_folder(lines.files[file]);
}

std::string place_of(const isa::LineMap& lines, Word address) {
  return without_folder(lines.describe(address));
}

}  // namespace trigsim
