#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/system/program.hpp"

namespace trigsim::test {

// A finished `trigsim run` of a scenario that writes events.csv.
class ChainRun {
 public:
  using Row = std::map<std::string, double>;  // the numeric cells, by column

  // Each of `settings` is KEY=VALUE. Throws unless the exit status is 0.
  explicit ChainRun(const std::string& scenario, const std::vector<std::string>& settings = {},
                    const std::vector<std::string>& options = {});

  std::string file(const std::string& name) const { return read_text(folder() / name); }
  double summary(const std::string& key) const { return summary_number(folder(), key); }
  const std::vector<Row>& rows() const { return rows_; }
  std::vector<double> column(const std::string& name) const;

 private:
  std::filesystem::path folder() const { return scratch_.path() / "run"; }

  ScratchFolder scratch_;
  std::vector<Row> rows_;
};

}  // namespace trigsim::test
