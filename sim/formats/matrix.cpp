#include "sim/formats/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>

#include "sim/formats/fields.hpp"
#include "sim/formats/table_layout.hpp"

namespace trigsim {
namespace {

Matrix read_delimited(LineReader& lines, const std::vector<std::string>& names) {
  const TableLayout layout = read_table_layout(lines, names);
  const std::int64_t first_line = lines.number();
  Matrix matrix{.file = lines.file().string(), .columns = static_cast<int>(layout.columns.size())};
  Fields fields;
  for (; !lines.at_end(); lines.advance()) {
    if (is_comment(lines.line())) continue;
    split_fields(lines.line(), layout.separator, fields);
    if (fields.empty()) continue;
    // Notes beside named columns may be left empty.
    if (layout.by_name
            ? fields.size() <= std::ranges::max(layout.columns) || fields.size() > layout.width
            : fields.size() != layout.width) {
      throw lines.error(fmt::format("this row has {} values, but the first, on line {}, has {}",
                                    fields.size(), first_line, layout.width));
    }
    if (layout.unless_labelled && parse_number(fields.front()))
      throw InputError(*layout.unless_labelled);
    if (matrix.rows == Matrix::longest_side || std::ssize(matrix.entries) >= Matrix::most_entries) {
      throw lines.error(fmt::format("a table may have {} rows and {} values at most",
                                    Matrix::longest_side, Matrix::most_entries));
    }
    for (int column = 0; const std::size_t field : layout.columns) {
      matrix.entries.push_back({matrix.rows, column++, static_cast<int>(lines.number()),
                                matrix_value(lines, fields[field], field)});
    }
    ++matrix.rows;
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

Matrix read_matrix(const std::filesystem::path& file) { return read_columns(file, {}); }

Matrix read_columns(const std::filesystem::path& file, const std::vector<std::string>& names) {
  LineReader lines(file);
  lines.advance();
  Matrix matrix = boost::icontains(lines.line(), "%MatrixMarket") ? read_matrix_market(lines)
                                                                  : read_delimited(lines, names);
  if (names.empty() || matrix.columns == std::ssize(names)) return matrix;
  throw matrix.wrong_shape(fmt::format("the columns {}", fmt::join(names, ", ")));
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

std::vector<double> Matrix::list(int length, const std::string& meaning) const {
  if (std::min(rows, columns) != 1 || std::max(rows, columns) != length) {
    throw wrong_shape(fmt::format("one row or column of {}, {}", length, meaning));
  }
  std::vector<double> values(length);
  for (const Entry& entry : entries) values[entry.row + entry.column] += entry.value;
  return values;
}

}  // namespace trigsim
