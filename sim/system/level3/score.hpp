#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/detector/event.hpp"
#include "sim/system/level3/tracks.hpp"

namespace trigsim {

// For each track, the index of its particle in the truth.
using Matches = std::vector<std::optional<int>>;

// A track matches a particle when at least three quarters of its hits are that particle's, and
// those lie on more than half of the rows where the particle left any. A particle is matched once:
// every other track, be it a duplicate, a fragment or a mixture, is false.
struct TrackScore {
  std::int64_t tracks = 0;
  std::int64_t false_tracks = 0;
  // Particles above 1 GeV/c that crossed all the rows, whether or not they left hits.
  std::int64_t wanted = 0;
  std::int64_t found = 0;
  // Of those found: charge/pT within 0.05 c/GeV, and phi and theta within 20 mrad.
  std::int64_t well_measured = 0;

  // The event's truth must be known.
  Matches add(const Event& event, std::span<const FoundTrack> found_tracks);
};

}  // namespace trigsim
