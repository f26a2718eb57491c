#pragma once

#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

namespace trigsim::test {

using Row = std::vector<int>;
using Grid = std::vector<Row>;
using TextTable = std::vector<std::vector<std::string>>;

// A run of a scenario. `settings` are KEY=VALUE, or options, separated by spaces.
class SpotRun {
 public:
  // Throws unless the run ends with this exit status.
  SpotRun(const std::string& scenario, const std::string& settings, int status = 0);

  std::filesystem::path file(const std::string& name) const {
    return folder_.path() / "out" / name;
  }
  double result(const std::string& key) const { return summary_number(file(""), "results." + key); }
  Grid grid(const std::string& name) const;
  std::vector<std::vector<double>> numbers(const std::string& name) const;
  // A column of events.csv.
  std::vector<double> column(const std::string& name) const;
  const std::string& errors() const { return errors_; }

 private:
  ScratchFolder folder_;
  std::string errors_;
};

TextTable read_csv(const std::filesystem::path& file);

// On a torus.
inline int at(const Grid& grid, int x, int y) {
  const Row& row = grid[(y + grid.size()) % grid.size()];
  return row[(x + row.size()) % row.size()];
}

}  // namespace trigsim::test
