#pragma once

#include <cstdint>
#include <optional>

#include "models/base/time.hpp"

namespace trigsim {

// IEEE Trans. Nucl. Sci. 36 (1989) 390.
inline constexpr Time crossing_period = 22us;
inline constexpr Time level1_latency = 3us;

// Puts events on beam crossings, and counts the crossings for which the chain is dead.
// Crossing n is at n periods.
class Crossings {
 public:
  // Without a rate, each event takes the first live crossing.
  Crossings(std::optional<double> events_per_second, std::uint64_t seed);

  bool random() const { return chance_.has_value(); }

  // The run takes data from the first crossing after `time`.
  void open(Time time);
  // The crossing of the next event. It is lost unless that is live.
  std::int64_t draw(std::int64_t event);
  bool live(std::int64_t crossing) const { return crossing >= next_live_; }
  // The chain took the event drawn last, and is free again after `time`.
  void release(Time time);

  double dead_fraction() const;

 private:
  std::optional<double> chance_;  // that a crossing has an event
  std::uint64_t seed_;
  std::int64_t first_ = 0;
  std::int64_t drawn_ = -1;
  std::int64_t next_live_ = 0;
  std::int64_t dead_ = 0;
};

}  // namespace trigsim
