#pragma once

#include "firmware/toolchain/check/tree.hpp"

namespace trigsim::toolchain {

class Diagnostics;

struct UsageRules {
  bool aliases = true;  // no variable has two names at once, and no function has a side effect
  bool parallel =
      true;  // no variable is shared while it changes, and a channel joins two processes
};

// Also checks that the channels between processors are placed on links that go the right way.
void check_usage(const Tree& tree, UsageRules rules, Diagnostics& diagnostics);

}  // namespace trigsim::toolchain
