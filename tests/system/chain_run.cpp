#include "tests/system/chain_run.hpp"

#include <sstream>
#include <stdexcept>

namespace trigsim::test {

ChainRun::ChainRun(const std::string& scenario, const std::vector<std::string>& settings,
                   const std::vector<std::string>& options) {
  std::vector<std::string> arguments{"run", scenario, "--out", "run"};
  for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
  arguments.insert(arguments.end(), options.begin(), options.end());
  const ProgramRun run = run_trigsim(arguments, scratch_.path());
  if (run.status != 0) throw std::runtime_error(run.out + run.err);

  std::istringstream lines(file("events.csv"));
  std::string header;
  std::getline(lines, header);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream names(header), cells(line);
    Row& row = rows_.emplace_back();
    for (std::string name, cell;
         std::getline(names, name, ',') && std::getline(cells, cell, ',');) {
      if (name != "origin" && name != "lost_to" && !cell.empty()) row[name] = std::stod(cell);
    }
  }
}

std::vector<double> ChainRun::column(const std::string& name) const {
  std::vector<double> values;
  values.reserve(rows_.size());
  for (const Row& row : rows_) values.push_back(row.at(name));
  return values;
}

}  // namespace trigsim::test
