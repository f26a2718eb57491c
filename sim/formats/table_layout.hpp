#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/formats/fields.hpp"
#include "sim/formats/line_reader.hpp"

namespace trigsim {

// Where the numbers stand in the rows of a delimited table.
struct TableLayout {
  char separator = blank_separator;
  std::size_t width = 0;             // fields in a row
  std::vector<std::size_t> columns;  // the ones to read
  bool by_name = false;
  // The first row began with a word. This is the fault if that turns out not to be a row's name.
  std::optional<InputError> unless_labelled;
};

// Passes over titles and headers, and stops on the first row of numbers. The columns are those that
// a header gives these names, or else all but the rows' own names. Throws InputError.
TableLayout read_table_layout(LineReader& lines, const std::vector<std::string>& names);

}  // namespace trigsim
