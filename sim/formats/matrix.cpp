#include "sim/formats/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <cmath>
#include <span>

#include "sim/formats/fields.hpp"
#include "sim/formats/point_layout.hpp"

namespace trigsim {
namespace {

bool is_number(std::string_view field) { return parse_number(field).has_value(); }

// A number that is mistyped or not finite must be refused, not skipped as a heading.
bool is_heading(std::string_view field) {
  if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
  const auto spells = [&](std::string_view word) { return boost::iequals(field, word); };
  const bool numeric = !field.empty() && (std::isdigit(static_cast<unsigned char>(field[0])) != 0);
  return !numeric && !is_number(field) && !spells("nan") && !spells("inf") && !spells("infinity");
}

// Of those in the line, the one that makes the largest share of its fields numbers.
char separator_of(std::string_view line) {
  std::pair best{-1.0, blank_separator};
  Fields fields;
  for (const char separator : {';', '|', '\t', ',', blank_separator}) {
    if (line.find(separator) == std::string_view::npos) continue;
    split_fields(line, separator, fields);
    if (fields.size() < 2 && separator == blank_separator) continue;
    const double share = static_cast<double>(std::ranges::count_if(fields, is_number)) /
                         std::max<double>(1, std::ssize(fields));
    if (share > best.first) best = {share, separator};
  }
  return best.second;
}

struct Layout {
  char separator = blank_separator;
  bool labelled = false;  // the first column names the rows
  std::string header;     // the last line above the rows
};

// Passes over titles and column names, and stops on the first row of numbers.
Layout find_rows(LineReader& lines) {
  bool empty_corner = false;
  std::string header;
  Fields fields;
  for (; !lines.at_end(); lines.advance()) {
    if (is_comment(lines.line())) continue;
    const char separator = separator_of(lines.line());
    split_fields(lines.line(), separator, fields);
    if (fields.empty()) continue;
    // Data frames are saved as ",0,1,2" or ",a,b,c" above rows that begin with their names.
    const bool names_columns = fields.front().empty() && !empty_corner;
    const auto words = std::ranges::count_if(fields, is_heading);
    const bool is_title =
        separator == blank_separator ? words > 1 : words + 1 >= std::ssize(fields) && words > 1;
    if (names_columns || is_title || words == std::ssize(fields)) {
      empty_corner = names_columns;
      header = lines.line();
      continue;
    }
    return {separator, empty_corner || is_heading(fields.front()), header};
  }
  throw InputError(lines.file().string(), "has no rows of numbers");
}

Matrix read_delimited(LineReader& lines) {
  const Layout layout = find_rows(lines);
  const std::size_t first = layout.labelled ? 1 : 0;
  const std::int64_t first_line = lines.number();
  Matrix matrix{.file = lines.file().string()};
  Fields fields;
  for (; !lines.at_end(); lines.advance()) {
    if (is_comment(lines.line())) continue;
    split_fields(lines.line(), layout.separator, fields);
    if (fields.empty()) continue;
    const int columns = static_cast<int>(fields.size() - first);
    if (matrix.rows == 0) matrix.columns = columns;
    if (columns != matrix.columns) {
      throw lines.error(fmt::format("this row has {} values, but the first, on line {}, has {}",
                                    columns, first_line, matrix.columns));
    }
    if (matrix.rows == Matrix::longest_side || std::ssize(matrix.entries) >= Matrix::most_entries) {
      throw lines.error(fmt::format("a table may have {} rows and {} values at most",
                                    Matrix::longest_side, Matrix::most_entries));
    }
    for (int column = 0; column < columns; ++column) {
      matrix.entries.push_back({matrix.rows, column, static_cast<int>(lines.number()),
                                matrix_value(lines, fields[first + column], first + column)});
    }
    ++matrix.rows;
  }
  split_fields(layout.header, layout.separator, fields);
  if (std::ssize(fields) == matrix.columns + std::ptrdiff_t{layout.labelled}) {
    for (const std::string_view name : std::span(fields).subspan(first)) {
      matrix.names.push_back(
          boost::to_lower_copy(std::string(name.substr(0, name.find_first_of(" [(")))));
    }
  }
  return matrix;
}

}  // namespace

double matrix_value(const LineReader& lines, std::string_view field, std::size_t column) {
  const std::optional<double> value = parse_number(field);
  if (value && std::abs(*value) <= Matrix::largest_value) return *value;
  if (field.empty())
    throw lines.error(fmt::format("column {} is empty; write 0 for none", column + 1));
  throw lines.error(fmt::format("\"{:.40}\" in column {} is {}", field, column + 1,
                                value ? "beyond the limit of 1e12" : "not a finite number"));
}

Matrix read_matrix(const std::filesystem::path& file) {
  LineReader lines(file);
  lines.advance();
  return boost::icontains(lines.line(), "%MatrixMarket") ? read_matrix_market(lines)
                                                         : read_delimited(lines);
}

InputError Matrix::wrong_shape(const std::string& meaning) const {
  return {file, fmt::format("has {} rows of {} values; expected {}", rows, columns, meaning)};
}

std::vector<std::vector<double>> Matrix::dense() const {
  if (std::int64_t{rows} * columns > most_entries) {
    throw wrong_shape(fmt::format("at most {} in all", most_entries));
  }
  std::vector table(rows, std::vector<double>(columns));
  for (const Entry& entry : entries) table[entry.row][entry.column] += entry.value;
  return table;
}

std::vector<std::vector<double>> Matrix::columns_named(
    const std::vector<std::string>& wanted) const {
  const std::string meaning = fmt::format("the columns {}", fmt::join(wanted, ", "));
  if (names.empty()) {
    if (columns != std::ssize(wanted)) throw wrong_shape(meaning);
    return dense();
  }
  std::vector<std::size_t> places;
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) != 1) {
      throw InputError(file, fmt::format("its header must name {}, once each", meaning));
    }
    places.push_back(std::ranges::find(names, name) - names.begin());
  }
  std::vector<std::vector<double>> picked;
  for (const std::vector<double>& row : dense()) {
    picked.emplace_back();
    for (const std::size_t place : places) picked.back().push_back(row[place]);
  }
  return picked;
}

std::vector<double> Matrix::list(int length, const std::string& meaning) const {
  if (std::min(rows, columns) != 1 || std::max(rows, columns) != length) {
    throw wrong_shape(fmt::format("one row or column of {}, {}", length, meaning));
  }
  std::vector<double> values(length);
  for (const Entry& entry : entries) values[entry.row + entry.column] += entry.value;
  return values;
}

}  // namespace trigsim
