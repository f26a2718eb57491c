#include "tests/system/spot/spot_run.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace trigsim::test {

SpotRun::SpotRun(const std::string& scenario, const std::string& settings, int status) {
  std::vector<std::string> arguments{"run", scenario, "--out", "out"};
  std::istringstream words(settings);
  for (std::string word; words >> word;) {
    if (!word.starts_with("--")) arguments.emplace_back("--set");
    arguments.push_back(word);
  }
  const ProgramRun run = run_trigsim(arguments, folder_.path());
  errors_ = run.err;
  if (run.status == status) return;
  throw std::runtime_error(settings + " gave status " + std::to_string(run.status) + ": " +
                           errors_);
}

TextTable read_csv(const std::filesystem::path& file) {
  TextTable table;
  std::istringstream lines(read_text(file));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    auto& row = table.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) row.push_back(field);
  }
  return table;
}

std::vector<std::vector<double>> SpotRun::numbers(const std::string& name) const {
  std::vector<std::vector<double>> table;
  for (const auto& fields : read_csv(file(name))) {
    auto& row = table.emplace_back();
    for (const std::string& field : fields) row.push_back(std::stod(field));
  }
  return table;
}

Grid SpotRun::grid(const std::string& name) const {
  Grid grid;
  for (const auto& row : numbers(name)) grid.emplace_back(row.begin(), row.end());
  return grid;
}

std::vector<double> SpotRun::column(const std::string& name) const {
  const TextTable table = read_csv(file("events.csv"));
  const auto index = std::ranges::find(table.at(0), name) - table[0].begin();
  std::vector<double> values;
  for (std::size_t row = 1; row < table.size(); ++row)
    values.push_back(std::stod(table[row].at(index)));
  return values;
}

}  // namespace trigsim::test
