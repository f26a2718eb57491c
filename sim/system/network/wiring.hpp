#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/isa/chip.hpp"

namespace trigsim {

inline constexpr int most_nodes = 4096;

// One link of a transputer ("1.2") or of a C004 ("c0.17", "c0.config").
struct LinkAddress {
  int unit = 0;
  int link = 0;
  bool on_crossbar = false;

  auto operator<=>(const LinkAddress&) const = default;
};

struct Wire {
  LinkAddress a;
  LinkAddress b;
  std::string place;  // where the user asked for it
  int crossbars = 0;  // C004s on its way whose routes never change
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

// The parsers throw an InputError that begins with `place`.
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
