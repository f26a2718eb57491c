#include "firmware/toolchain/source/diagnostics.hpp"

#include <algorithm>

#include "firmware/toolchain/source/sources.hpp"
#include "models/base/input_error.hpp"

namespace trigsim::toolchain {
namespace {

constexpr std::size_t most_faults = 20;
constexpr std::size_t shown_either_side = 100;

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

void Diagnostics::report(const Fault& fault) {
  // A replicated PROCESSOR is checked once for each index, but one message will do.
  const auto is_repeat = [&](const Fault& earlier) { return earlier.where == fault.where; };
  if (fault.cause.empty() || std::ranges::any_of(faults_, is_repeat)) return;
  faults_.push_back(fault);
  if (faults_.size() == most_faults) throw_if_any();
}

void Diagnostics::throw_if_any() const {
  if (faults_.empty()) return;
  std::string text;
  for (const Fault& fault : faults_) text += (text.empty() ? "" : "\n") + show(fault);
  if (faults_.size() == most_faults) text += fmt::format("\nstopped after {} errors", most_faults);
  throw InputError(text);
}

std::string Diagnostics::show(const Fault& fault) const {
  const std::string& file = sources_[fault.where.file].name;
  if (fault.where.line == 0) return fmt::format("{}: {}", file, fault.cause);

  const std::string_view line = sources_.line(fault.where);
  const std::size_t at = std::min<std::size_t>(fault.where.column - 1, line.size());
  const std::size_t first = at - std::min(at, shown_either_side);
  std::string shown(line.substr(first, at - first + shown_either_side));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' && c != '\t'; }, '?');
  std::string margin;
  for (const char byte : line.substr(first, at - first)) {
    if (!continues_character(byte)) margin += byte == '\t' ? '\t' : ' ';
  }
  const auto column = at + 1 - std::ranges::count_if(line.substr(0, at), continues_character);
  return fmt::format("{}:{}:{}: {}\n{}\n{}^", file, fault.where.line, column, fault.cause, shown,
                     margin);
}

}  // namespace trigsim::toolchain
