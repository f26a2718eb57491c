#pragma once

#include <string>
#include <vector>

#include "models/contiguity/lattice.hpp"
#include "sim/report/figure.hpp"

namespace trigsim {

// A tab for each slice: its hits, its closed switches, and where its paths arrive or break.
std::vector<Picture> lattice_pictures(const std::string& title, const Images& images,
                                      const ContiguityProgram& program);

}  // namespace trigsim
