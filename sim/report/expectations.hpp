#pragma once

#include <string>
#include <vector>

#include "sim/report/summary.hpp"
#include "sim/scenario/scenario.hpp"

namespace trigsim {

// A message for each expectation that the summary does not meet.
std::vector<std::string> failed_expectations(const std::vector<Expectation>& expectations,
                                             const Summary& summary);

}  // namespace trigsim
