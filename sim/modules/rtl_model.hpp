#pragma once

#include <verilated.h>

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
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

  // Shows an enumeration by the names of its values, which count from 0.
  void add_enum(const Scope& scope, std::string_view name, std::vector<std::string_view> names,
                const std::uint8_t& variable) {
    if (const Probe probe = scope.text(name)) {
      probe.set_text(Time::zero(), names.front());
      watches_.push_back({probe, [&variable] { return variable; }, std::move(names)});
    }
  }

  bool empty() const { return watches_.empty(); }

  void report(Time time) {
    for (Watch& watch : watches_) {
      const std::uint64_t value = watch.read();
      if (std::exchange(watch.reported, value) == value) continue;
      if (watch.names.empty()) {
        watch.probe.set(time, value);
      } else {
        watch.probe.set_text(time, watch.names.at(value));
      }
    }
  }

 private:
  struct Watch {
    Probe probe;
    std::function<std::uint64_t()> read;
    std::vector<std::string_view> names;
    std::uint64_t reported = 0;
  };

  std::vector<Watch> watches_;
};

}  // namespace trigsim
