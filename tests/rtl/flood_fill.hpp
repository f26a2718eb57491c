#pragma once

#include "models/contiguity/lattice.hpp"

namespace trigsim::test {

// A breadth-first search of the switch graph, which shares nothing with the RTL or its twin.
ContiguityResult flood_fill(const Images& images, const ContiguityProgram& program);

}  // namespace trigsim::test
