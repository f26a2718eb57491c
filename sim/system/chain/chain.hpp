#pragma once

#include <vector>

#include "sim/system/system.hpp"

namespace trigsim {

// The whole trigger chain, and each of its two triggers alone.
std::vector<SystemKind> chain_kinds();

}  // namespace trigsim
