#pragma once

#include "models/base/probe.hpp"
#include "models/transputer/processor.hpp"

namespace trigsim {

// A processor's signals in a trace. Each shows its value at the start of the present step.
class ProcessorProbes {
 public:
  // Reports start early, so that the instruction under way when the trace opens is known.
  static constexpr Time lead = 5us;

  explicit ProcessorProbes(const Scope& scope);

  // When every step must be reported. Empty if none of the signals is wanted.
  TimeWindow window() const { return window_; }

  void report(Time time, const Processor& processor) const {
    if (window_.contains(time)) report_all(time, processor);
  }
  // Also outside the window.
  void report_all(Time time, const Processor& processor) const;

 private:
  Probe iptr_;
  Probe wptr_;
  Probe areg_;
  Probe breg_;
  Probe creg_;
  Probe mnemonic_;
  Probe priority_;
  Probe idle_;
  Probe error_;
  TimeWindow window_{never, never};
};

}  // namespace trigsim
