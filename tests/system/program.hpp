#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/program.hpp"

namespace trigsim::test {

// Runs build/trigsim, as run_program does.
ProgramRun run_trigsim(std::vector<std::string> arguments, const std::filesystem::path& folder = {},
                       const std::string& input = {});

std::string trigsim_path();

// A number in the summary.json of a run's folder, such as "nodes.0.cycles".
double summary_number(const std::filesystem::path& run, const std::string& key);

}  // namespace trigsim::test
