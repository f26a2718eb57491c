#include "sim/system/network/wiring.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>

#include "models/base/input_error.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {

void Wiring::add(Wire wire) {
  for (const LinkAddress& end : {wire.a, wire.b}) {
    if (!end.on_crossbar) add_node(end.unit, wire.place);
  }
  wires.push_back(std::move(wire));
}

void Wiring::add_node(int number, const std::string& place) {
  nodes.try_emplace(number);
  if (nodes.size() > most_nodes) {
    throw InputError(place, fmt::format("a network may have at most {} nodes", most_nodes));
  }
}

std::optional<int> parse_count(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value < 0) return std::nullopt;
  return value;
}

Chip parse_chip(std::string_view text, const std::string& place) {
  for (const Chip chip : {Chip::t414, Chip::t800}) {
    if (same_ignoring_case(text, describe(chip).name)) return chip;
  }
  throw InputError(place, fmt::format("{:?} is not a chip; there are t414 and t800", text));
}

LinkAddress parse_link(std::string_view text, const std::string& place) {
  const std::string name = boost::to_lower_copy(std::string(trimmed(text)));
  const bool on_crossbar = name.starts_with('c');
  const std::string_view numbers = std::string_view(name).substr(on_crossbar ? 1 : 0);
  const std::size_t dot = numbers.find('.');
  const std::string_view link_name = dot == std::string_view::npos ? "" : numbers.substr(dot + 1);
  const auto unit = parse_count(numbers.substr(0, dot));
  if (unit && on_crossbar && link_name == "config") return {*unit, configuration_link, true};

  const auto link = parse_count(link_name);
  if (!unit || !link) {
    throw InputError(place, fmt::format("{:?} is not a link; write NODE.LINK, such as 1.2, or for "
                                        "a crossbar c0.17 or c0.config",
                                        text));
  }
  const int links = on_crossbar ? crossbar_links : links_per_chip;
  if (*link >= links) {
    throw InputError(place, fmt::format("there is no link {}: a {} has links 0 to {}", name,
                                        on_crossbar ? "crossbar" : "transputer", links - 1));
  }
  return {*unit, *link, on_crossbar};
}

Wire parse_wire(std::string_view text, const std::string& place) {
  const std::size_t dash = text.find('-');
  if (dash == std::string_view::npos) {
    throw InputError(place,
                     fmt::format("{:?} is not a wire; write its two ends, such as 0.2-1.1", text));
  }
  return {parse_link(text.substr(0, dash), place), parse_link(text.substr(dash + 1), place), place};
}

std::string to_string(const LinkAddress& address) {
  if (address.is_configuration_link()) return fmt::format("c{}.config", address.unit);
  return fmt::format("{}{}.{}", address.on_crossbar ? "c" : "", address.unit, address.link);
}

}  // namespace trigsim
