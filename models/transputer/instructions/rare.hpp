#pragma once

#include "models/transputer/core.hpp"

namespace trigsim::instruction {

// The instructions that are never translated.
void execute_rare(Core& core, isa::Op op);

}  // namespace trigsim::instruction
