#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/detector/event.hpp"
#include "sim/report/figure.hpp"
#include "sim/system/level3/tracks.hpp"

namespace trigsim {

// The hits and level 3's tracks, seen along the beam and from the side.
std::vector<Picture> chamber_pictures(const std::string& title, const Geometry& geometry,
                                      std::span<const Hit> hits,
                                      std::span<const FoundTrack> tracks);

}  // namespace trigsim
