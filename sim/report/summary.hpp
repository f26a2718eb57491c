#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/report/outcome.hpp"
#include "sim/report/results.hpp"

namespace trigsim {

std::string summary_json(const Results& results, const Outcome& outcome, Time simulated);

// One value of summary.json. Items of arrays go by number: "nodes.0.cycles".
struct SummaryEntry {
  std::string key;
  std::string text;
  std::optional<double> number;  // true is 1
};

using Summary = std::vector<SummaryEntry>;

// Throws an InputError that begins with `place`.
Summary parse_summary(const std::string& json, const std::string& place);

// Null when there is no such key.
const SummaryEntry* find_entry(const Summary& summary, std::string_view key);

}  // namespace trigsim
