#pragma once

#include <span>

#include "firmware/toolchain/assembly/object.hpp"
#include "firmware/toolchain/check/tree.hpp"

namespace trigsim::toolchain {

class Diagnostics;

// A channel that is placed on a link of two processors makes a wire between them.
std::vector<isa::Wire> find_wires(const Tree& tree, Diagnostics& diagnostics);

// The host's link, and the others that have a channel but no wire.
std::vector<isa::OpenLink> find_open_links(const Tree& tree, std::span<const Object> objects,
                                           std::span<const isa::Wire> wires);

// How a processor is reached while the network loads.
struct Route {
  int parent_link = 0;
  std::vector<isa::LinkEnd> children;  // each with the link that leads to it
};

// A tree of shortest paths from the first processor. One that it misses has a parent link of -1.
std::vector<Route> find_routes(std::size_t processors, std::span<const isa::Wire> wires);

}  // namespace trigsim::toolchain
