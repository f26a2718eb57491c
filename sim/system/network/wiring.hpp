#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/isa/chip.hpp"
#include "models/link/crossbar.hpp"

namespace trigsim {

inline constexpr int most_nodes = 4096;
inline constexpr int configuration_link = crossbar_links;

// One link of a transputer ("1.2") or of a C004 ("c0.17", "c0.config").
struct LinkAddress {
  int unit = 0;
  int link = 0;
  bool on_crossbar = false;

  bool is_configuration_link() const { return on_crossbar && link == configuration_link; }
  auto operator<=>(const LinkAddress&) const = default;
};

struct Wire {
  LinkAddress a;
  LinkAddress b;
  std::string place;  // where the user asked for it
  int crossbars = 0;  // C004s on its way whose routes never change

  bool joins(LinkAddress one, LinkAddress other) const {
    return (a == one && b == other) || (a == other && b == one);
  }
};

// The shape of a network, as far as one source tells it.
struct Wiring {
  std::map<int, std::optional<Chip>> nodes;  // by number
  std::vector<Wire> wires;
  std::optional<LinkAddress> host;

  // Adds the nodes at its ends too.
  void add(Wire wire);
  void add_node(int number, const std::string& place);
};

// Nothing unless the text is a number from 0 up, in decimal.
std::optional<int> parse_count(std::string_view text);

// These throw an InputError that begins with `place`.
Chip parse_chip(std::string_view text, const std::string& place);
LinkAddress parse_link(std::string_view text, const std::string& place);
// Such as "0.2-1.1".
Wire parse_wire(std::string_view text, const std::string& place);
std::string to_string(const LinkAddress& address);

// Such as "ring:8", "torus:4x4" or "tree:7:t800,t414"; the chips repeat over the nodes.
Wiring parse_shape(std::string_view text, const std::string& place);
bool names_shape(std::string_view text);

// Reads an INMOS collector's map or a spy.net table.
Wiring read_wiring(const std::filesystem::path& file);

}  // namespace trigsim
