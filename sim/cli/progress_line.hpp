#pragma once

#include <chrono>

#include "sim/system/system.hpp"

namespace trigsim {

// One line on standard error that shows how far long work has come. Only a terminal gets it.
class ProgressLine {
 public:
  explicit ProgressLine(bool wanted);
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void update(const Progress& progress, Time simulated = {});

 private:
  using HostClock = std::chrono::steady_clock;

  bool wanted_;
  bool shown_ = false;
  HostClock::time_point due_ = HostClock::now() + 1s;
};

}  // namespace trigsim
