#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace trigsim::test {

// By ngspice's names, such as "time" and "v(u1)".
using Waveforms = std::map<std::string, std::vector<double>>;

// Runs a netlist's transient analysis, leaving ngspice's files beside it. Throws if it fails.
Waveforms run_ngspice(const std::filesystem::path& netlist);

}  // namespace trigsim::test
