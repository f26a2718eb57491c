#include "sim/formats/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>

namespace trigsim {
namespace {

constexpr std::size_t most_lines_above = 10'000;

bool is_number(std::string_view field) { return parse_number(field).has_value(); }

// A number that is mistyped or not finite must be refused, not skipped as a heading.
bool is_word(std::string_view field) {
  if (field.empty() || is_number(field)) return false;
  if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
  if (!field.empty() && std::isdigit(static_cast<unsigned char>(field[0])) != 0) return false;
  const auto spells = [&](std::string_view word) { return boost::iequals(field, word); };
  return !spells("nan") && !spells("inf") && !spells("infinity");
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

// A data frame is saved as ",0,1,2" or ",a,b,c" above rows that begin with their own names.
bool heads_data_frame(const Fields& fields) {
  if (!fields.front().empty() || fields.size() < 2) return false;
  const double first = parse_number(fields[1]).value_or(0);
  for (std::size_t at = 1; at < fields.size(); ++at) {
    const bool counts = parse_number(fields[at]) == first + static_cast<double>(at - 1);
    if (!is_word(fields[at]) && !(counts && (first == 0 || first == 1))) return false;
  }
  return true;
}

bool is_heading(const Fields& fields, char separator) {
  const auto words = std::ranges::count_if(fields, is_word);
  const auto numbers = std::ranges::count_if(fields, is_number);
  return (words > 0 && numbers == 0) ||
         (words > 1 && (numbers == 1 || separator == blank_separator));
}

// Empty unless the line names each of them once. A unit may follow a name.
std::vector<std::size_t> places_of(const std::vector<std::string>& names, const Fields& header) {
  std::vector<std::size_t> places;
  for (const std::string& name : names) {
    const auto matches = [&](std::string_view field) {
      return boost::iequals(field.substr(0, field.find_first_of(" [(")), name);
    };
    if (std::ranges::count_if(header, matches) != 1) return {};
    places.push_back(std::ranges::find_if(header, matches) - header.begin());
  }
  return places;
}

struct Preamble {
  std::vector<std::string> lines;  // comments too, without their marks
  std::string last_heading;
  bool data_frame = false;
};

TableLayout layout_of(const LineReader& lines, char separator, const Fields& row,
                      const Preamble& above, const std::vector<std::string>& names) {
  TableLayout layout{.separator = separator, .width = row.size()};
  Fields header;
  for (const std::string& line : above.lines) {
    split_fields(line, separator, header);
    std::vector<std::size_t> places = places_of(names, header);
    // Between blanks, a sentence can hold the names as well as a header can.
    const bool fits =
        separator == blank_separator ? header.size() == row.size() : header.size() >= row.size();
    if (!places.empty() && fits) return {separator, header.size(), std::move(places), true};
  }
  split_fields(above.last_heading, separator, header);
  if (!names.empty() && header.size() == row.size()) {
    throw InputError(
        lines.file().string(),
        fmt::format("its header must name the columns {}, once each", fmt::join(names, ", ")));
  }

  const bool labelled = above.data_frame || is_word(row.front());
  if (labelled && !above.data_frame) {
    layout.unless_labelled =
        lines.error(fmt::format("\"{:.40}\" in column 1 is not a finite number", row.front()));
  }
  for (std::size_t at = labelled ? 1 : 0; at < row.size(); ++at) layout.columns.push_back(at);
  if (layout.columns.empty()) throw lines.error("this row has a name but no numbers");
  return layout;
}

}  // namespace

TableLayout read_table_layout(LineReader& lines, const std::vector<std::string>& names) {
  Preamble above;
  Fields fields;
  for (; !lines.at_end() && above.lines.size() < most_lines_above; lines.advance()) {
    const std::string_view line = lines.line();
    if (is_comment(line)) {
      above.lines.emplace_back(
          line.substr(std::min(line.find_first_not_of("#%!/ \t"), line.size())));
      continue;
    }
    const char separator = separator_of(line);
    split_fields(line, separator, fields);
    if (fields.empty()) continue;
    const bool data_frame = !above.data_frame && heads_data_frame(fields);
    if (!data_frame && !is_heading(fields, separator)) {
      return layout_of(lines, separator, fields, above, names);
    }
    above.data_frame = data_frame;
    above.last_heading = above.lines.emplace_back(line);
  }
  throw InputError(lines.file().string(), "has no rows of numbers");
}

}  // namespace trigsim
