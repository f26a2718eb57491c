#pragma once

#include <cstdint>
#include <systemc>

#include "models/base/probe.hpp"
#include "sim/modules/alarm.hpp"

namespace trigsim {

// A module around synchronous logic, whose clock stops whenever an edge would change nothing.
// The edges that it does make lie on the grid of a free-running clock.
//
// An edge runs in the first delta cycle of its instant, so it never sees an input that changes in
// that same instant, whatever the order of the processes.
class RtlModule : public sc_core::sc_module {
 protected:
  SC_HAS_PROCESS(RtlModule);
  RtlModule(const sc_core::sc_module_name& name, Frequency frequency, const Scope& scope)
      : sc_module(name), clock_(frequency), window_(scope.window()), probe_(scope.bits("clk")) {
    SC_METHOD(run_edge);
    sensitive << alarm_.event();
    dont_initialize();
  }

  // Asks for the next edge after now.
  void wake() { wake_at(Time::zero()); }
  // Asks for the first edge at or after `time`, and after now. Only the earliest request counts.
  void wake_at(Time time) {
    const Time edge = clock_.time_of(clock_.cycle_at(std::max(time, now() + Time{1})));
    if (edge < alarm_.time()) alarm_.set(edge);
  }

  // Shows the present edge on the `clk` probe.
  void trace_edge() const {
    if (!probe_) return;
    const Time period = clock_.time_of(1);
    if (!window_.overlaps(now(), now() + period)) return;
    probe_.set(now(), 1);
    probe_.set(now() + period / 2, 0);
  }

  const Clock& clock() const { return clock_; }
  bool clock_traced() const { return static_cast<bool>(probe_); }

 private:
  virtual void on_edge() = 0;

  void run_edge() {
    alarm_.set(never);
    on_edge();
  }

  Clock clock_;
  Alarm alarm_;
  TimeWindow window_;
  Probe probe_;
};

}  // namespace trigsim
