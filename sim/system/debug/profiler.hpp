#pragma once

#include <memory>
#include <vector>

#include "sim/system/debug/profile.hpp"

namespace trigsim {

class TransputerNetwork;

// Counts every cycle of every node. Make it before the run begins.
class Profiler {
 public:
  explicit Profiler(TransputerNetwork& network);
  ~Profiler();

  // Call it once, when the run has ended.
  std::vector<NodeProfile> finish();

 private:
  class Node;
  std::vector<std::unique_ptr<Node>> nodes_;
};

}  // namespace trigsim
