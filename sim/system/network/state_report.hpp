#pragma once

#include <optional>
#include <string>

#include "sim/system/network/fabric.hpp"

namespace trigsim {

// Such as "halted on an error at farm.occ:12 in worker". Nothing if it has not halted.
std::optional<std::string> describe_halt(const Processor& processor, const isa::LineMap& lines);

// A line for each node and each of its processes. Every line begins with a line end.
std::string describe_nodes(const NetworkDescription& network, Fabric& fabric);

}  // namespace trigsim
