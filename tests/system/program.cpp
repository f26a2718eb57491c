#include "tests/system/program.hpp"

#include <stdexcept>

#include "sim/report/summary.hpp"
#include "tests/support/files.hpp"

namespace trigsim::test {

ProgramRun run_trigsim(std::vector<std::string> arguments, const std::filesystem::path& folder,
                       const std::string& input) {
  arguments.insert(arguments.begin(), trigsim_path());
  return run_program(arguments, folder, input);
}

std::string trigsim_path() { return PROGRAM; }

double summary_number(const std::filesystem::path& run, const std::string& key) {
  const auto summary = parse_summary(read_text(run / "summary.json"), run);
  const auto* entry = find_entry(summary, key);
  if (entry == nullptr || !entry->number) throw std::runtime_error("no number " + key);
  return *entry->number;
}

}  // namespace trigsim::test
