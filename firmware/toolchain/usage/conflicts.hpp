#pragma once

#include "firmware/toolchain/usage/access.hpp"

namespace trigsim::toolchain {

// The accesses of one name by one party: a branch of a PAR, an argument or an abbreviation.
struct Claim {
  const Access* access;
  std::int64_t party;
};

struct Conflict {
  const Access* earlier;
  const Access* later;
};

struct Contest {
  int first_symbol;                        // replicators declared from here on lie within a party
  const Replicator* replicator = nullptr;  // each value of its index is a party
  bool unknown_overlaps = true;            // for a subscript that is known only at run time
};

// Two claims of different parties that clash on an element. All are on one name.
std::optional<Conflict> find_conflict(std::span<const Claim> claims, const Contest& contest,
                                      Extents& extents);

}  // namespace trigsim::toolchain
