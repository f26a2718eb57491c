#pragma once

#include <verilated.h>

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "models/base/probe.hpp"

namespace trigsim {

// A Verilated model that has been reset. `Rtl` has the ports clk_i and reset_i.
template <class Rtl>
class RtlModel {
 public:
  RtlModel() {
    rtl_.reset_i = 1;
    clock();
    rtl_.reset_i = 0;
  }

  // A model deregisters from whichever context the thread used last, which may be gone.
  ~RtlModel() { Verilated::threadContextp(&context_); }

  Rtl& operator*() { return rtl_; }
  Rtl* operator->() { return &rtl_; }

  // One rising edge, with the inputs as they are now.
  void clock() {
    rtl_.clk_i = 0;
    rtl_.eval();
    rtl_.clk_i = 1;
    rtl_.eval();
  }

 private:
  // By default a context starts a thread for each core, which a fork would lose.
  struct Context : VerilatedContext {
    Context() { threads(1); }
  };

  Context context_;
  Rtl rtl_{&context_};
};

// Reports the changes of those variables of a Verilated model that somebody listens to.
class RtlProbes {
 public:
  template <class Variable>
  void add(const Scope& scope, std::string_view name, int width, const Variable& variable) {
    if (const Probe probe = scope.bits(name, width)) {
      watches_.push_back({probe, [&variable] { return std::uint64_t{variable}; }});
    }
  }

  bool empty() const { return watches_.empty(); }

  void report(Time time) {
    for (Watch& watch : watches_) {
      const std::uint64_t value = watch.read();
      if (value != watch.reported) watch.probe.set(time, value);
      watch.reported = value;
    }
  }

 private:
  struct Watch {
    Probe probe;
    std::function<std::uint64_t()> read;
    std::uint64_t reported = 0;
  };

  std::vector<Watch> watches_;
};

}  // namespace trigsim
