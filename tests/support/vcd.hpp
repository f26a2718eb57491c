#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "models/base/time.hpp"

namespace trigsim::test {

struct Wave {
  using Changes = std::map<Time, std::string>;

  const std::string& at(Time time) const;
  std::uint64_t bits_at(Time time) const;
  bool operator==(const Wave&) const = default;

  Changes changes;
};

// The signals by their paths below the top scope. Throws if time ever goes backwards.
std::map<std::string, Wave> parse_vcd(const std::string& text);

}  // namespace trigsim::test
