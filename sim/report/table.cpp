#include "sim/report/table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigsim {

std::string terminal_text(const Table& table) {
  auto rows = table.rows;
  rows.insert(rows.begin(), table.header);
  std::vector<std::size_t> widths(table.header.size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      // A UTF-8 continuation byte takes no room.
      const std::size_t width =
          std::ranges::count_if(row[column], [](char byte) { return (byte & 0xC0) != 0x80; });
      widths.at(column) = std::max(widths.at(column), width);
    }
  }
  std::string text = table.title + '\n';
  for (std::size_t index = 0; index < rows.size(); ++index) {
    auto& row = rows[index];
    row.resize(widths.size());
    text += fmt::format("  {:<{}}", row.front(), widths.front());
    for (std::size_t column = 1; column < row.size(); ++column) {
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    }
    if (index < table.margin.size()) text += "  " + table.margin[index];
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return printable(text);
}

std::string printable(std::string text) {
  const auto commands = [](unsigned char byte) {
    return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
  };
  std::ranges::replace_if(text, commands, '?');
  return text;
}

}  // namespace trigsim
