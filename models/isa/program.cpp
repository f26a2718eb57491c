#include "models/isa/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace trigsim::isa {

const LineEntry* LineMap::line_at(Word address) const {
  const auto after = std::ranges::upper_bound(lines, address, {}, &LineEntry::address);
  if (after == lines.begin() || std::prev(after)->line == 0) return nullptr;
  return &*std::prev(after);
}

const Frame* LineMap::frame_at(Word address) const {
  for (const Frame& frame : std::views::reverse(frames)) {
    if (frame.code.contains(address)) return &frame;
  }
  return nullptr;
}

std::string LineMap::describe(Word address) const {
  const LineEntry* entry = line_at(address);
  if (entry == nullptr) return fmt::format("#{:08X}", address);
  const Frame* frame = frame_at(address);
  return fmt::format("{}:{}{}", files[entry->file], entry->line,
                     frame == nullptr ? "" : " in " + frame->routine);
}

}  // namespace trigsim::isa
