#include "sim/system/chain/dead_time.hpp"

#include <fmt/core.h>

namespace trigsim {

void report_dead_time(const Crossings& crossings, Time level3_busy, Results& results) {
  results.set("dead_time_fraction", crossings.dead_fraction());
  for (std::size_t cause = 0; cause < dead_cause_names.size(); ++cause) {
    results.set(fmt::format("dead_time.{}.crossings", dead_cause_names[cause]),
                crossings.random() ? crossings.dead(static_cast<DeadCause>(cause)) : 0);
  }
  if (crossings.taken() == 0) return;

  // A level is saturated when the events that the chain takes leave it no idle time.
  const auto saturates = [&](const std::string& level, Time busy) {
    results.set("saturation_hz." + level,
                static_cast<double>(crossings.taken()) / in_seconds(busy));
  };
  std::int64_t held = crossings.taken() + crossings.dead(DeadCause::level1);
  saturates("level1", held * crossing_period);
  held += crossings.dead(DeadCause::level2);
  saturates("level2", held * crossing_period);
  if (level3_busy == Time::zero()) return;
  held += crossings.dead(DeadCause::readout);
  saturates("readout", held * crossing_period);
  saturates("level3", level3_busy);
}

}  // namespace trigsim
