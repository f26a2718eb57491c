#pragma once

#include "sim/modules/kernel.hpp"

namespace trigsim {

// An event at an absolute time, which can be moved either way.
class Alarm {
 public:
  // `never` turns it off. The present instant means the next delta cycle.
  void set(Time time) {
    const Time present = now();
    if (time == time_ && time > present) return;
    if (time > time_) event_.cancel();
    time_ = time;
    if (time != never) event_.notify(to_kernel(std::max(time - present, Time::zero())));
  }

  Time time() const { return time_; }
  const sc_core::sc_event& event() const { return event_; }

 private:
  sc_core::sc_event event_;
  Time time_ = never;
};

}  // namespace trigsim
