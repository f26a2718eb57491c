#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "sim/formats/line_reader.hpp"

namespace trigsim {

// A table of finite numbers from a user's file. docs/analog.md describes the formats.
struct Matrix {
  static constexpr int longest_side = 1'000'000;
  static constexpr std::int64_t most_entries = std::int64_t{4096} * 4096;
  static constexpr double largest_value = 1e12;

  struct Entry {
    int row, column;  // from 0
    int line;         // in the file
    double value;
  };

  std::string file;
  int rows = 0;
  int columns = 0;
  std::vector<Entry> entries;  // those left out are zero, and repeated ones add up

  std::string place(const Entry& entry) const { return file + ":" + std::to_string(entry.line); }
  // These throw InputError when the shape is wrong. `meaning` says what the shape should be.
  std::vector<std::vector<double>> dense() const;
  std::vector<double> list(int length, const std::string& meaning) const;
  InputError wrong_shape(const std::string& meaning) const;
};

// Delimited text or Matrix Market, told apart by the first line. Throws InputError.
Matrix read_matrix(const std::filesystem::path& file);
// The columns with these lower-case names, in this order. A file with no header has only them.
Matrix read_columns(const std::filesystem::path& file, const std::vector<std::string>& names);

// For the two readers.
Matrix read_matrix_market(LineReader& lines);
double matrix_value(const LineReader& lines, std::string_view field, std::size_t column);

}  // namespace trigsim
