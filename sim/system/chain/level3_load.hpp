#pragma once

#include <algorithm>
#include <cstdint>

#include "models/base/time.hpp"

namespace trigsim {

// How much of the time level 3 has an event in hand: from the start of the read-out until both its
// answer and its report to the host are in.
class Level3Load {
 public:
  void accept() { most_events_ = std::max(most_events_, ++unanswered_); }
  // Of the event that was accepted last.
  void readout_began(Time time) {
    if (unanswered_ <= 1) counted_to_ = std::max(counted_to_, time);
  }
  void answer(Time time) {
    unanswered_ = std::max<std::int64_t>(unanswered_ - 1, 0);
    work_until(time);
  }
  void work_until(Time time) {
    if (most_events_ > 0) busy_ += time - counted_to_;
    counted_to_ = time;
  }

  Time busy() const { return busy_; }
  // That were accepted and not yet answered.
  std::int64_t most_events() const { return most_events_; }

 private:
  std::int64_t unanswered_ = 0;
  std::int64_t most_events_ = 0;
  Time counted_to_{};
  Time busy_{};
};

}  // namespace trigsim
