#pragma once

#include <string>
#include <vector>

#include "sim/report/page.hpp"
#include "sim/system/driver.hpp"

namespace trigsim {

// What a run tells its user, on the terminal and in report.html.
class RunReport {
 public:
  RunReport(const Scenario& scenario, const Results& results, const RunEnd& end);

  const std::string& summary_json() const { return summary_json_; }
  // Why the run did not finish, or else each expectation that failed.
  const std::vector<std::string>& problems() const { return problems_; }

  std::string terminal_text() const;
  Page page(const std::string& settings) const;

 private:
  std::string title() const;
  std::string headline() const;
  std::vector<std::string> notes() const;

  const Scenario& scenario_;
  const Results& results_;
  RunEnd end_;
  std::string summary_json_;
  std::vector<std::string> problems_;
};

}  // namespace trigsim
