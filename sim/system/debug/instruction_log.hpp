#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "models/base/probe.hpp"
#include "models/transputer/step.hpp"

namespace trigsim {

class TransputerNetwork;

// Gives each node a text signal of its own name, whose values are the lines of the log.
class InstructionLog {
 public:
  static constexpr std::string_view header =
      "        time_ns  node                cycle  wdesc     iptr      instruction      areg      "
      "breg      creg      line";

  InstructionLog(TransputerNetwork& network, const Scope& scope);

 private:
  std::vector<std::unique_ptr<StepObserver>> nodes_;
};

}  // namespace trigsim
