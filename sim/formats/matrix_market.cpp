#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>

#include "sim/formats/fields.hpp"
#include "sim/formats/matrix.hpp"

namespace trigsim {
namespace {

struct Banner {
  bool coordinate = false;
  bool pattern = false;
  int mirror = 0;  // the factor for an entry's twin across the diagonal; 0 for none
};

Banner read_banner(const LineReader& lines) {
  const std::string text = boost::to_lower_copy(std::string(lines.line()));
  Fields words;
  split_fields(text, blank_separator, words);
  words.resize(5);
  const Banner banner{.coordinate = words[2] == "coordinate",
                      .pattern = words[3] == "pattern",
                      .mirror = words[4] == "symmetric" ? 1 : -(words[4] == "skew-symmetric")};
  const bool is_real = words[3] == "real" || words[3] == "double" || words[3] == "integer";
  if (words[1] != "matrix" || !(banner.coordinate || words[2] == "array") ||
      !(is_real || (banner.pattern && banner.coordinate)) ||
      !(banner.mirror != 0 || words[4] == "general")) {
    throw lines.error(
        "expected %%MatrixMarket matrix, then coordinate or array, then real, integer or pattern, "
        "then general, symmetric or skew-symmetric");
  }
  return banner;
}

// False at the end of the file.
bool next_row(LineReader& lines, std::size_t expected, Fields& fields) {
  do {
    if (!lines.advance()) return false;
    split_fields(lines.line(), blank_separator, fields);
  } while (fields.empty() || fields.front().starts_with('%'));
  if (fields.size() != expected) {
    throw lines.error(fmt::format("this line has {} values; expected {}", fields.size(), expected));
  }
  return true;
}

int whole(const LineReader& lines, const Fields& fields, std::size_t column, int least,
          std::int64_t most) {
  const double value = matrix_value(lines, fields[column], column);
  if (value < least || value > static_cast<double>(most) || value != std::floor(value)) {
    throw lines.error(fmt::format("\"{}\" in column {} is not a whole number from {} to {}",
                                  fields[column], column + 1, least, most));
  }
  return static_cast<int>(value);
}

}  // namespace

Matrix read_matrix_market(LineReader& lines) {
  const Banner banner = read_banner(lines);
  Matrix matrix{.file = lines.file().string()};
  Fields fields;
  if (!next_row(lines, banner.coordinate ? 3 : 2, fields)) {
    throw InputError(matrix.file, "ends before the line that gives its size");
  }
  matrix.rows = whole(lines, fields, 0, 1, Matrix::longest_side);
  matrix.columns = whole(lines, fields, 1, 1, Matrix::longest_side);
  if (banner.mirror != 0 && matrix.rows != matrix.columns) {
    throw lines.error("a symmetric matrix must be square");
  }
  std::int64_t count = std::int64_t{matrix.rows} * matrix.columns;
  if (banner.mirror != 0) count = (count + banner.mirror * matrix.rows) / 2;
  if (banner.coordinate) count = whole(lines, fields, 2, 0, Matrix::most_entries);
  if (count > Matrix::most_entries) {
    throw lines.error(fmt::format("a matrix may have {} values at most", Matrix::most_entries));
  }

  // An array runs down each column, from the diagonal if it is symmetric.
  const auto top_of = [&](int column) {
    return banner.mirror == 0 ? 0 : column + (banner.mirror < 0);
  };
  int column = 0;
  int row = top_of(column);
  int sides_used = 0;
  const std::size_t width = banner.coordinate ? (banner.pattern ? 2 : 3) : 1;
  for (std::int64_t read = 0; read < count; ++read) {
    if (!next_row(lines, width, fields)) {
      throw InputError(matrix.file, fmt::format("ends after {} of its {} entries", read, count));
    }
    if (banner.coordinate) {
      row = whole(lines, fields, 0, 1, matrix.rows) - 1;
      column = whole(lines, fields, 1, 1, matrix.columns) - 1;
    }
    const double value = banner.pattern ? 1 : matrix_value(lines, fields.back(), width - 1);
    const int line = static_cast<int>(lines.number());
    matrix.entries.push_back({row, column, line, value});
    if (banner.mirror != 0 && row != column) {
      matrix.entries.push_back({column, row, line, banner.mirror * value});
      sides_used |= row > column ? 1 : 2;
      if (sides_used == 3) throw lines.error("a symmetric matrix lists only one of its triangles");
    }
    if (++row == matrix.rows) row = top_of(++column);
  }
  if (next_row(lines, width, fields)) {
    throw lines.error(fmt::format("the file has more than the {} entries that it declares", count));
  }
  return matrix;
}

}  // namespace trigsim
