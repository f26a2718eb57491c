#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/detector/geometry.hpp"

// The words that pass between the host and the level 3 firmware, as level3.inc defines them.
namespace trigsim {

struct FoundTrack {
  int charge = 0;
  double pt = 0;   // GeV/c
  double phi = 0;  // of the momentum at the beam
  double theta = 0;
  std::vector<int> hits;  // indices in the event's readout
};

struct TrackReport {
  std::int64_t serial = 0;  // the event's place among all that level 2 has seen
  bool cut_short = false;   // hits, time or room for tracks ran out
  std::vector<FoundTrack> tracks;
};

std::vector<std::int32_t> encode_geometry(const Geometry& geometry);

// Users edit the firmware, so words that make no sense throw InputError.
TrackReport decode_tracks(std::span<const std::int32_t> words, std::size_t hits_in_event);

}  // namespace trigsim
