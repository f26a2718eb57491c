#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace trigsim {

using Fields = std::vector<std::string_view>;

// As a separator, it stands for any run of spaces and tabs.
inline constexpr char blank_separator = ' ';

bool is_comment(std::string_view line);

// Splits a row of a table, up to a # that starts a comment. The fields lose their quotes and the
// blanks around them, and empty ones at the end are left out.
void split_fields(std::string_view row, char separator, Fields& fields);

// A finite number, with a decimal point or comma and perhaps Fortran's D for its exponent.
std::optional<double> parse_number(std::string_view field);

}  // namespace trigsim
