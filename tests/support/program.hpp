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

}  // namespace trigsim::test
