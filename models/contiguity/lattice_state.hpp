#pragma once

#include "models/contiguity/lattice.hpp"

namespace trigsim {

// One lattice after its fill, with a bit for each node.
struct LatticeState {
  Image vertical;    // the switch to the next row out is closed
  Image horizontal;  // the switch to the next column is closed
  Image live;
};

LatticeState inspect_lattice(const Image& image, const ContiguityProgram& program);

}  // namespace trigsim
