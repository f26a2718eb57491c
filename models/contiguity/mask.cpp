#include "models/contiguity/mask.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <sstream>
#include <utility>

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

constexpr const char* catalogue =
#include "masks.inc"
    ;

// Each name with its list of switches.
std::vector<std::pair<std::string, std::string>> named_masks() {
  std::vector<std::pair<std::string, std::string>> masks;
  std::istringstream lines(catalogue);
  for (std::string name, switches; lines >> name && std::getline(lines, switches);) {
    if (!name.starts_with('#')) masks.emplace_back(name, switches);
  }
  return masks;
}

bool within(int offset, int reach) { return -reach <= offset && offset <= reach; }

Switch read_switch(std::istream& in, std::string_view text, const std::string& place) {
  Switch result;
  char kind = 0, open = 0, comma = 0, close = 0;
  in >> kind >> open >> result.rows >> comma >> result.columns >> close;
  if (!in || (kind != 'V' && kind != 'H') || open != '(' || comma != ',' || close != ')') {
    throw InputError(place, fmt::format("\"{}\" is neither a mask's name ({}) nor a list of "
                                        "switches such as \"V(-1,0) V(0,0) H(0,0)\"",
                                        text, fmt::join(mask_names(), ", ")));
  }
  if (!within(result.rows, max_mask_rows) || !within(result.columns, max_mask_columns)) {
    throw InputError(
        place, fmt::format("{}({},{}) is out of reach: at most {} rows and {} columns from the hit",
                           kind, result.rows, result.columns, max_mask_rows, max_mask_columns));
  }
  result.horizontal = kind == 'H';
  return result;
}

}  // namespace

std::vector<std::string> mask_names() {
  std::vector<std::string> names;
  for (const auto& [name, switches] : named_masks()) names.push_back(name);
  return names;
}

Mask parse_mask(std::string_view text, const std::string& place) {
  const std::string upper = boost::to_upper_copy(std::string(text));
  for (const auto& [name, switches] : named_masks()) {
    if (boost::to_upper_copy(name) == upper) return parse_mask(switches, place);
  }

  Mask mask;
  std::istringstream in(upper);
  do {
    const Switch next = read_switch(in, text, place);
    if (std::ranges::find(mask, next) == mask.end()) mask.push_back(next);
    if (mask.size() > max_mask_switches) {
      throw InputError(place, fmt::format("a mask holds at most {} switches", max_mask_switches));
    }
    if ((in >> std::ws).peek() == ',') in.ignore();
  } while (!(in >> std::ws).eof());
  return mask;
}

}  // namespace trigsim
