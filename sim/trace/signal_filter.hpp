#pragma once

#include <optional>
#include <string>
#include <vector>

namespace trigsim {

// Chooses signals by globs. A glob that names a scope takes all within it, one that begins with a
// minus excludes, and the last one that matches decides.
class SignalFilter {
 public:
  explicit SignalFilter(std::vector<std::string> globs);

  // The number of the first glob that takes the signal; nothing when it is not wanted.
  std::optional<int> choose(const std::string& path);

  // The globs that have matched no signal so far.
  std::vector<std::string> unmatched() const;

 private:
  std::vector<std::string> globs_;
  std::vector<bool> matched_;
};

}  // namespace trigsim
