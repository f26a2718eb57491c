#pragma once

#include <optional>
#include <string>

#include "sim/system/network/fabric.hpp"
#include "sim/system/network/processes.hpp"

namespace trigsim {

// Such as "halted on an error at farm.occ:12 in worker". Nothing if it has not halted.
std::optional<std::string> describe_halt(const Processor& processor, const isa::LineMap& lines);

// Such as "idle" or "waits to be booted".
std::string describe_status(const Processor& processor, const isa::LineMap& lines);

// Such as "link 1 (to node2.link0)". Empty for a channel within the node.
std::string describe_hard_channel(Word address, int node, const Fabric& fabric);
std::string describe_channel(const Process::Channel& channel, int node, const State& state,
                             const Fabric& fabric);
// Such as "waits to input from work".
std::string describe_activity(const Process& process, int node, const State& state,
                              const Fabric& fabric);

// A line for each node and each of its processes. Every line begins with a line end.
std::string describe_nodes(const NetworkDescription& network, Fabric& fabric);

}  // namespace trigsim
