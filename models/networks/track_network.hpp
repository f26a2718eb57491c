#pragma once

#include <span>
#include <vector>

#include "models/analog/network.hpp"
#include "models/networks/track_event.hpp"

// Track finding in free space (Denby 1988, section 8): a neuron for each short segment.
namespace trigsim {

enum class SegmentSense {
  outward,     // away from the origin only
  both,        // a neuron for each direction, as in the paper
  undirected,  // for tracks from anywhere
};

// Lengths are in spacings: the median distance from a point to its nearest neighbour.
struct TrackFinderConfig {
  SegmentSense sense = SegmentSense::outward;
  double cutoff = 4.5;         // the longest segment
  double type2 = 0.1;          // the weight of two separate unit segments on one circle
  double circle_width = 0.05;  // a point this far from the circle has a chi-squared of 1
};

struct TrackNetwork {
  std::vector<PointPair> segments;  // of each neuron
  Network network;

  std::vector<PointPair> segments_on(std::span<const double> levels) const;
};

inline constexpr int most_track_segments = 20'000;

// Throws InputError if the points make no segments, or too many.
TrackNetwork track_network(std::span<const Vector> points, const TrackFinderConfig& config);

}  // namespace trigsim
