#pragma once

#include <vector>

#include "sim/system/system.hpp"

namespace trigsim {

std::vector<SystemKind> spot_kinds();

namespace spot {

SystemKind hopfield_kind();
SystemKind life_kind();
SystemKind line_kind();
std::vector<SystemKind> ising_kinds();
std::vector<SystemKind> gas_kinds();
std::vector<SystemKind> learning_kinds();

}  // namespace spot
}  // namespace trigsim
