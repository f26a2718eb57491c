#include "sim/formats/point_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

namespace trigsim {
namespace {

// In the order they are tried. A comma may also be a decimal mark, so it comes late.
constexpr std::array<char, 5> separators{';', '|', '\t', ',', blank_separator};
constexpr std::string_view comment_marks = "#%!/ \t\"";
constexpr std::int64_t most_lines_before_data = 10'000;

// Whether the name is the stem, perhaps with a mark of counting: ievt, evtNum, run_id.
bool counts(const std::string& name, const std::string& stem) {
  constexpr std::array before{"", "i", "n"};
  constexpr std::array after{"id", "no", "nr", "nb", "num", "number", "idx", "index"};
  return std::ranges::any_of(before, [&](const char* mark) { return name == mark + stem; }) ||
         std::ranges::any_of(after, [&](const char* mark) { return name == stem + mark; });
}

struct Unit {
  std::string_view name;
  double centimetres;
};
constexpr std::array<Unit, 5> units{{{"", 1}, {"cm", 1}, {"mm", 0.1}, {"m", 100}, {"um", 1e-4}}};

struct NumberedLine {
  std::string text;
  std::string place;
};

// "X [mm]" becomes "xmm".
std::string plain_name(std::string_view field) {
  std::string name;
  for (const unsigned char letter : field) {
    if (std::isalnum(letter) != 0 || letter > 127) name += static_cast<char>(std::tolower(letter));
  }
  return name;
}

std::vector<std::string> column_names(std::string_view line, char separator) {
  Fields fields;
  split_fields(line, separator, fields);
  std::vector<std::string> names;
  for (const std::string_view field : fields) {
    const bool is_unit = field.starts_with('(') || field.starts_with('[');
    if (separator == blank_separator && is_unit && !names.empty()) {
      names.back() += plain_name(field);
    } else {
      names.push_back(plain_name(field));
    }
  }
  return names;
}

struct Header {
  PointLayout layout;
  std::string place;
  bool repeats_a_name = false;
};

// Nothing unless the line names x, y and z.
std::optional<Header> parse_header(const NumberedLine& line, char separator) {
  const std::vector<std::string> names = column_names(line.text, separator);
  PointLayout layout{.separator = separator, .columns = names.size(), .header = line.text};
  std::array<int, 3> named{};
  int event_columns = 0;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string& name = names[column];
    if (counts(name, "event") || counts(name, "evt") || counts(name, "ev")) {
      layout.event_column = column;
      ++event_columns;
    }
    // Beside an event column, ROOT's entry may count the rows.
    if (counts(name, "entry") && event_columns == 0) layout.event_column = column;
    if (counts(name, "run")) layout.run_column = column;
    for (std::size_t axis = 0; axis < axis_names.size(); ++axis) {
      for (const Unit& unit : units) {
        if (name != axis_names[axis] + std::string(unit.name)) continue;
        layout.axes[axis] = {column, unit.centimetres};
        ++named[axis];
      }
    }
  }
  if (std::ranges::min(named) == 0) return std::nullopt;
  return Header{layout, line.place, std::ranges::max(named) > 1 || event_columns > 1};
}

std::size_t count_numbers(const Fields& fields) {
  return std::ranges::count_if(fields, [](auto field) { return parse_number(field).has_value(); });
}

// The separator that finds the most numbers, if they are enough to make the line a row of data
// and not a title with a number or two in it.
std::optional<char> row_separator(std::string_view line) {
  std::optional<char> best;
  std::size_t most = 0;
  Fields fields;
  for (const char separator : separators) {
    split_fields(line, separator, fields);
    const std::size_t numbers = count_numbers(fields);
    const bool is_row =
        (numbers >= 3 && (separator != blank_separator || 2 * numbers > fields.size())) ||
        (numbers == 2 && fields.size() <= 3);
    if (is_row && numbers == fields.size()) return separator;
    if (is_row && numbers > most) {
      best = separator;
      most = numbers;
    }
  }
  return best;
}

std::optional<Header> find_header(const NumberedLine& line) {
  for (const char separator : separators) {
    if (auto header = parse_header(line, separator)) return header;
  }
  return std::nullopt;
}

// "# columns: x y z" becomes "x y z".
std::string comment_text(std::string_view line) {
  if (const std::size_t colon = line.rfind(':'); colon != std::string_view::npos) {
    line.remove_prefix(colon + 1);
  }
  return std::string(line.substr(std::min(line.find_first_not_of(comment_marks), line.size())));
}

// A line such as "r phi z" above three columns is no title: skipping it would misread them.
void refuse_unknown_header(const NumberedLine& line, char separator, std::size_t columns) {
  const std::vector<std::string> names = column_names(line.text, separator);
  const auto is_short = [](const std::string& name) { return name.size() <= 3; };
  const bool like_names = separator != blank_separator || std::ranges::all_of(names, is_short);
  if (names.size() == columns && like_names) {
    throw InputError(line.place,
                     "this line is neither three numbers nor a header with x, y and z; name the "
                     "columns so, or put # before a title");
  }
}

// The last line of each kind above the data.
struct Preamble {
  std::optional<Header> header;
  std::optional<Header> commented_header;
  std::optional<NumberedLine> title;
};

// A comment or a sentence counts as the header only if it has a name for each column.
std::optional<Header> choose_header(const Preamble& preamble, std::size_t columns) {
  const std::optional<Header>& header =
      preamble.header ? preamble.header : preamble.commented_header;
  if (!header || header->layout.columns == columns) return header;
  if (preamble.header && header->layout.separator != blank_separator) return header;
  const auto& [x, y, z] = header->layout.axes;
  if (x.column < y.column && y.column < z.column && x.unit == 1) return std::nullopt;
  throw InputError(header->place,
                   fmt::format("this line has {} names, but the rows have {} columns",
                               header->layout.columns, columns));
}

PointLayout layout_of(const Preamble& preamble, const LineReader& lines, char separator) {
  Fields fields;
  split_fields(lines.line(), separator, fields);
  if (std::optional<Header> header = choose_header(preamble, fields.size())) {
    if (header->repeats_a_name) {
      throw InputError(header->place, "a column is named twice; keep one each of event, x, y, z");
    }
    header->layout.separator = separator;
    return header->layout;
  }
  if (preamble.title) refuse_unknown_header(*preamble.title, separator, fields.size());
  if (fields.size() != axis_names.size()) {
    throw lines.error(fmt::format(
        "{} columns, but no header with a name for each; expected x y z, or a header such as "
        "\"event x y z\"",
        fields.size()));
  }
  // Three full columns need no empty cells, so tabs and spaces may be mixed.
  return {.separator = separator == '\t' ? blank_separator : separator};
}

}  // namespace

PointLayout read_layout(LineReader& lines) {
  Preamble preamble;
  for (; !lines.at_end() && lines.number() <= most_lines_before_data; lines.advance()) {
    const std::string_view text = lines.line();
    const NumberedLine line{std::string(text), lines.place(lines.number())};
    if (is_comment(text)) {
      if (auto header = find_header({comment_text(text), line.place})) {
        preamble.commented_header = std::move(header);
      }
    } else if (plain_name(text).empty()) {
      continue;  // an empty row, or a rule
    } else if (const std::optional<char> separator = row_separator(text)) {
      return layout_of(preamble, lines, *separator);
    } else if (auto header = find_header(line)) {
      preamble.header = std::move(header);
    } else if (preamble.header && plain_name(text) != "cmcmcm") {
      return layout_of(preamble, lines, preamble.header->layout.separator);
    } else {
      preamble.title = line;
    }
  }
  throw InputError(lines.file().string(),
                   "found neither space points (rows of x y z in cm) nor HepMC text");
}

}  // namespace trigsim
