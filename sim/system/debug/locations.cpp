#include "sim/system/debug/locations.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "sim/system/debug/values.hpp"
#include "sim/system/network/sites.hpp"

namespace trigsim {
namespace {

void add(Location& location, Word address, const isa::Frame* frame, const isa::LineMap& lines) {
  const bool claims_workspace =
      frame != nullptr && !frame->parent && frame->words > 0 && address == frame->code.begin;
  (claims_workspace ? location.after : location.before).push_back(address);
  if (location.text.empty()) location.text = place_of(lines, address);
}

Location find_routine(std::string_view name, const isa::LineMap& lines) {
  Location location;
  for (const isa::Frame& frame : lines.frames) {
    const bool is_branch = frame.parent && lines.frames[*frame.parent].routine == frame.routine;
    if (frame.routine == name && !is_branch) add(location, frame.code.begin, &frame, lines);
  }
  return location;
}

Location find_line(std::string_view file, Word number, const isa::LineMap& lines) {
  const auto is_candidate = [&](const isa::LineEntry& entry) {
    if (entry.line == 0 || std::cmp_less(entry.line, number)) return false;
    if (file.empty()) return entry.file == 0;
    return ("/" + lines.files[entry.file]).ends_with("/" + std::string(file)) ||
           lines.files[entry.file] == file;
  };
  Location location;
  for (const isa::LineEntry& entry : lines.lines) {
    if (is_candidate(entry) && (location.line == 0 || entry.line < location.line)) {
      location.line = entry.line;
    }
  }
  // The code of a line may lie in pieces, and an INLINE routine's in copies.
  std::set<const isa::Frame*> copies;
  for (const isa::LineEntry& entry : lines.lines) {
    if (!is_candidate(entry) || entry.line != location.line) continue;
    const isa::Frame* frame = lines.frame_at(entry.address);
    if (copies.insert(frame).second) add(location, entry.address, frame, lines);
  }
  return location;
}

}  // namespace

Location find_location(std::string_view text, const isa::LineMap& lines) {
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    return find_line(text.substr(0, colon), parse_word(text.substr(colon + 1)), lines);
  }
  const bool is_number = std::isdigit(static_cast<unsigned char>(text.front())) != 0;
  return is_number ? find_line("", parse_word(text), lines) : find_routine(text, lines);
}

}  // namespace trigsim
