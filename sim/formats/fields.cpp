#include "sim/formats/fields.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace trigsim {
namespace {

constexpr std::string_view typographic_minus = "\u2212";

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

// A spreadsheet's failed cell also starts with #, and its row must not vanish as a comment.
bool starts_hash_comment(std::string_view text) {
  constexpr std::array failures{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return text.starts_with('#') &&
         std::ranges::none_of(failures, [&](const char* cell) { return text.starts_with(cell); });
}

std::string_view unwrapped(std::string_view field) {
  const auto is_wrapping = [](char letter) { return is_blank(letter) || letter == '"'; };
  while (!field.empty() && is_wrapping(field.front())) field.remove_prefix(1);
  while (!field.empty() && is_wrapping(field.back())) field.remove_suffix(1);
  return field;
}

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const auto [end, fault] = std::from_chars(text.begin(), text.end(), value);
  if (fault != std::errc{} || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

bool is_comment(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t\""), line.size()));
  return starts_hash_comment(line) || line.starts_with('%') || line.starts_with('!') ||
         line.starts_with("//");
}

void split_fields(std::string_view row, char separator, Fields& fields) {
  fields.clear();
  std::size_t start = 0;
  const auto end_field = [&](std::size_t end) {
    if (separator != blank_separator || end > start) {
      fields.push_back(unwrapped(row.substr(start, end - start)));
    }
    start = end + 1;
  };

  bool quoted = false;
  std::size_t at = 0;
  for (; at < row.size(); ++at) {
    const char letter = row[at];
    if (letter == '"') quoted = !quoted;
    if (quoted) continue;
    if (letter == '#' && (at == 0 || is_blank(row[at - 1])) && starts_hash_comment(row.substr(at)))
      break;
    if (separator == blank_separator ? is_blank(letter) : letter == separator) end_field(at);
  }
  end_field(at);
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

std::optional<double> parse_number(std::string_view field) {
  if (const std::optional<double> value = parse_plain(field)) return value;
  std::string text(field);
  if (text.starts_with(typographic_minus)) text.replace(0, typographic_minus.size(), "-");
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  std::ranges::replace(text, ',', '.');
  std::ranges::replace_if(text, [](char letter) { return letter == 'D' || letter == 'd'; }, 'e');
  return parse_plain(text);
}

}  // namespace trigsim
