#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "models/base/time.hpp"

namespace trigsim {

// IEEE Trans. Nucl. Sci. 36 (1989) 390.
inline constexpr Time crossing_period = 22us;
inline constexpr Time level1_latency = 3us;

// What keeps the chain dead after an event, in the order in which they follow each other.
enum class DeadCause {
  level1,   // its accept costs the next crossing
  level2,   // the verdict is still to come
  level3,   // the hits wait in the buffer, because the master is busy
  readout,  // the master is reading them
};

inline constexpr std::array<std::string_view, 4> dead_cause_names{"level1", "level2", "level3",
                                                                  "readout"};

// When an event that the chain took let go of it.
struct Release {
  Time decided;
  Time readout_began;  // both are the same as `decided` without a read-out
  Time free;
};

// Puts events on beam crossings, and counts the crossings for which the chain is dead.
// Crossing n is at n periods.
class Crossings {
 public:
  // Without a rate, each event takes the first live crossing.
  Crossings(std::optional<double> events_per_second, std::uint64_t seed);

  bool random() const { return chance_.has_value(); }

  // The run takes data from the first crossing after `time`.
  void open(Time time);
  // The crossing of the next event.
  std::int64_t draw(std::int64_t event);
  // Nothing if the crossing is live. It must not lie before that of the event taken last.
  std::optional<DeadCause> dead_for(std::int64_t crossing) const;
  // The chain took the event drawn last.
  void release(const Release& times);
  // Events without a rate wait for level 3 too, which is not dead time.
  void wait_until(Time time);

  std::int64_t taken() const { return taken_; }
  std::int64_t dead(DeadCause cause) const { return dead_[static_cast<std::size_t>(cause)]; }
  // Zero without a rate, since nothing can then be lost.
  double dead_fraction() const;

 private:
  using ByCause = std::array<std::int64_t, dead_cause_names.size()>;

  std::optional<double> chance_;  // that a crossing has an event
  std::uint64_t seed_;
  std::int64_t first_ = 0;
  std::int64_t drawn_ = -1;
  std::int64_t taken_ = 0;
  ByCause ends_{};  // the first crossing that each cause no longer covers
  ByCause dead_{};
};

}  // namespace trigsim
