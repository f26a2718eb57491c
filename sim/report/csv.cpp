#include "sim/report/csv.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cstdlib>
#include <iterator>

namespace trigsim {
namespace {

// A spreadsheet takes these for the start of a formula, unless the cell is a signed quantity.
bool looks_like_formula(std::string_view text) {
  if (text.find_first_of("=+-@\t\r") != 0) return false;
  const bool signed_number = text.find_first_of("+-") == 0 && text.find_first_of("0123456789") == 1;
  return !signed_number || text.find_first_of("=+-*&^(!|@", 1) != std::string_view::npos;
}

struct Append {
  std::string& line;

  void operator()(std::monostate /*empty*/) const {}
  void operator()(std::int64_t integer) const { line += fmt::format_int(integer).c_str(); }
  void operator()(double real) const {
    fmt::format_to(std::back_inserter(line), FMT_COMPILE("{}"), real);
  }

  void operator()(Time time) const {
    if (time < Time::zero()) line += '-';
    const auto picoseconds = std::abs(time.count());
    (*this)(picoseconds / 1000);
    if (picoseconds % 1000 == 0) return;
    fmt::format_to(std::back_inserter(line), FMT_COMPILE(".{:03}"), picoseconds % 1000);
    line.erase(line.find_last_not_of('0') + 1);
  }

  void operator()(std::string_view text) const {
    const bool quoted = text.find_first_of(",;\"\r\n\t") != std::string_view::npos;
    if (quoted) line += '"';
    if (looks_like_formula(text)) line += '\'';
    for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
    if (quoted) line += '"';
  }
};

}  // namespace

void CsvWriter::row(std::span<const Cell> cells) {
  if (!output_ || cells.empty()) return;
  line_.clear();
  for (const auto& cell : cells) {
    std::visit(Append{line_}, cell);
    line_ += ',';
  }
  line_.back() = '\n';
  output_(line_);
}

}  // namespace trigsim
