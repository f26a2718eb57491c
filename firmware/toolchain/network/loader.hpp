#pragma once

#include "firmware/toolchain/assembly/object.hpp"
#include "firmware/toolchain/network/wiring.hpp"

// A processor's part of the boot file is its bootstrap, the parts of its children, which the
// bootstrap passes on, and its own code. No program starts until all are loaded, because a
// processor that is still waiting would take a neighbour's message for its bootstrap.
namespace trigsim::toolchain {

struct Loadable {
  isa::ProcessorImage image;
  Word start = 0;
};

// Gives the object its addresses, and adds the code that runs between loading and its entry.
Loadable locate(Object object, Chip chip, const Route& route, bool is_first, bool halts_on_error);

std::vector<std::uint8_t> boot_file(std::span<const Loadable> processors,
                                    std::span<const Route> routes);

}  // namespace trigsim::toolchain
