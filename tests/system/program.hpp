#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace trigsim::test {

struct ProgramRun {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs a command in `folder`, or else in an empty folder that is then removed.
ProgramRun run_program(const std::vector<std::string>& command,
                       const std::filesystem::path& folder = {}, const std::string& input = {});

// The same for build/trigsim.
ProgramRun run_trigsim(std::vector<std::string> arguments, const std::filesystem::path& folder = {},
                       const std::string& input = {});

std::string trigsim_path();

// A number in the summary.json of a run's folder, such as "nodes.0.cycles".
double summary_number(const std::filesystem::path& run, const std::string& key);

}  // namespace trigsim::test
