#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "models/base/input_error.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/system/network/wiring.hpp"

// In every shape the host is on link 0 of node 0, and a node is reached through its link 1.
namespace trigsim {
namespace {

constexpr std::array<std::string_view, 4> shape_names{"pipeline", "ring", "tree", "torus"};

void wire_line(Wiring& wiring, int first, int count, bool closed, const std::string& place) {
  for (int index = 0; index < (closed ? count : count - 1); ++index) {
    wiring.add({{first + index, 2}, {first + (index + 1) % count, 1}, place});
  }
}

void wire_tree(Wiring& wiring, int count, const std::string& place) {
  for (int child = 1; child < count; ++child) {
    wiring.add({{(child - 1) / 2, 2 + (child - 1) % 2}, {child, 1}, place});
  }
}

void wire_torus(Wiring& wiring, int width, int height, const std::string& place) {
  for (int row = 0; row < height; ++row) wire_line(wiring, row * width, width, true, place);
  for (int node = 0; node < width * height; ++node) {
    const int below = (node + width) % (width * height);
    if (below != 0) wiring.add({{node, 3}, {below, 0}, place});  // the host has that link
  }
}

}  // namespace

bool names_shape(std::string_view text) {
  return std::ranges::count(shape_names, text.substr(0, text.find(':'))) > 0;
}

Wiring parse_shape(std::string_view text, const std::string& place) {
  const std::vector<std::string> parts = split(text, ':');
  const std::string shape = parts.empty() ? "" : parts.front();
  const std::vector<std::string> sides = split(parts.size() > 1 ? parts[1] : "", 'x');
  const int width = sides.empty() ? 0 : parse_count(sides[0]).value_or(0);
  const int height = sides.size() > 1 ? parse_count(sides[1]).value_or(0) : 1;
  if (!names_shape(shape) || parts.size() > 3 || sides.size() != (shape == "torus" ? 2 : 1) ||
      width == 0 || height == 0) {
    throw InputError(place,
                     fmt::format("{:?} is not a shape; there are pipeline:N, ring:N, tree:N "
                                 "and torus:WxH, each with optional chips such as :t800,t414",
                                 text));
  }

  Wiring wiring;
  for (int node = 0; node < std::int64_t{width} * height; ++node) wiring.add_node(node, place);
  if (shape == "torus") {
    wire_torus(wiring, width, height, place);
  } else if (shape == "tree") {
    wire_tree(wiring, width, place);
  } else {
    wire_line(wiring, 0, width, shape == "ring", place);
  }
  if (parts.size() == 3 && !parts[2].empty()) {
    std::vector<Chip> chips;
    for (const std::string& name : split(parts[2], ',')) chips.push_back(parse_chip(name, place));
    for (auto& [number, chip] : wiring.nodes) chip = chips[number % chips.size()];
  }
  return wiring;
}

}  // namespace trigsim
