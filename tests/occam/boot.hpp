#pragma once

#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace trigsim::test {

inline ProgramRun trigsim(std::vector<std::string> arguments, const std::filesystem::path& folder,
                          const std::string& input = {}) {
  arguments.insert(arguments.begin(), PROGRAM);
  return run_program(arguments, folder, input);
}

// Compiles and runs `source` as test.occ, with show.inc beside it.
inline ProgramRun boot(const std::string& source, const std::string& chip,
                       const std::string& input = {}) {
  const ScratchFolder folder;
  folder.write("test.occ", source);
  folder.write("show.inc", read_text(source_folder() / "tests/occam/show.inc"));
  return trigsim({"boot", "test.occ", "--cpu", chip, "--until", "20s"}, folder.path(), input);
}

// A program states its output in comments that start with an arrow.
inline std::string stated_output(const std::string& source) {
  std::string output;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t arrow = line.find("--> "); arrow != std::string::npos)
      output += line.substr(arrow + 4) + '\n';
  }
  return output;
}

}  // namespace trigsim::test
