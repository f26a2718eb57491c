#pragma once

#include <vector>

#include "sim/system/system.hpp"

namespace trigsim {

std::vector<SystemKind> system_kinds();

}  // namespace trigsim
