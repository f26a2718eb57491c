#include "sim/trace/signal_filter.hpp"

#include <fnmatch.h>

#include <utility>

#include "sim/trace/wave_writer.hpp"

namespace trigsim {
namespace {

// A name copied from a viewer begins with the top scope.
bool matches(const std::string& glob, const std::string& path) {
  const auto full_path = std::string(top_scope) + '.' + path;
  for (const auto& pattern : {glob, glob + ".*"}) {
    for (const auto* name : {path.c_str(), full_path.c_str()}) {
      if (fnmatch(pattern.c_str(), name, 0) == 0) return true;
    }
  }
  return false;
}

}  // namespace

SignalFilter::SignalFilter(std::vector<std::string> globs) : globs_(std::move(globs)) {
  if (globs_.empty() || globs_.front().starts_with('-')) globs_.insert(globs_.begin(), "*");
  matched_.resize(globs_.size());
}

std::optional<int> SignalFilter::choose(const std::string& path) {
  std::optional<int> chosen;
  for (int index = 0; const auto& glob : globs_) {
    const bool excludes = glob.starts_with('-');
    if (matches(glob.substr(excludes ? 1 : 0), path)) {
      matched_[index] = true;
      chosen = excludes ? std::nullopt : std::optional(chosen.value_or(index));
    }
    ++index;
  }
  return chosen;
}

std::vector<std::string> SignalFilter::unmatched() const {
  std::vector<std::string> globs;
  for (std::size_t index = 0; index < globs_.size(); ++index) {
    if (!matched_[index]) globs.push_back(globs_[index]);
  }
  return globs;
}

}  // namespace trigsim
