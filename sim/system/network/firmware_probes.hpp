#pragma once

#include <memory>

#include "models/isa/program.hpp"
#include "sim/modules/transputer.hpp"

namespace trigsim {

// Declares the signals that tell what a node's firmware is doing: its line, its process and its
// transfers. Null if none of them is wanted. `lines` and the result must last as long as the run.
std::unique_ptr<StepObserver> probe_firmware(Transputer& node, const isa::LineMap& lines,
                                             const Scope& scope);

// Adds an observer that reports to `scope`, and has it catch up whenever that is flushed.
void observe_for(const Scope& scope, Transputer& node, StepObserver& observer);

}  // namespace trigsim
