#include "sim/report/expectations.hpp"

#include <fmt/format.h>

#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

// Empty when the expectation is met.
std::string fault(const Expectation& expectation, const Summary& summary) {
  const auto* entry = find_entry(summary, expectation.key);
  if (entry == nullptr) {
    std::vector<std::string> keys;
    for (const auto& other : summary) keys.push_back(other.key);
    return "is not in the summary" + suggestion(expectation.key, keys);
  }
  if (!entry->number) return entry->text.empty() ? "has no value" : "is not a number";
  if (expectation.min && *entry->number < *expectation.min) {
    return fmt::format("is {}, but at least {} was expected", entry->text, *expectation.min);
  }
  if (expectation.max && *entry->number > *expectation.max) {
    return fmt::format("is {}, but at most {} was expected", entry->text, *expectation.max);
  }
  return "";
}

}  // namespace

std::vector<std::string> failed_expectations(const std::vector<Expectation>& expectations,
                                             const Summary& summary) {
  std::vector<std::string> messages;
  for (const auto& expectation : expectations) {
    if (const auto cause = fault(expectation, summary); !cause.empty()) {
      messages.push_back(fmt::format("{}: {} {}", expectation.place, expectation.key, cause));
    }
  }
  return messages;
}

}  // namespace trigsim
