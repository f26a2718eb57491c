#pragma once

#include <compare>
#include <span>
#include <vector>

#include "models/base/random.hpp"
#include "models/networks/vector.hpp"

namespace trigsim {

// A segment between two space points, by their indices.
struct PointPair {
  int tail = 0;
  int head = 0;

  auto operator<=>(const PointPair&) const = default;
};

// Space points for the free-space track finder.
struct TrackEvent {
  std::vector<Vector> points;
  std::vector<PointPair> truth;  // consecutive points of each track; empty for measured points
};

// Helices about z of unit length, which turn by up to one radian. All figures are assumed.
struct TrackEventConfig {
  int fewest_tracks = 4;
  int most_tracks = 5;
  int points_per_track = 16;
  double largest_dip = 0.5;   // radians out of the x-y plane
  double vertex_spread = 0;   // each track starts up to this far from the origin in x, y and z
  double resolution = 0.001;  // in each coordinate
  int noise_points = 0;
};

TrackEvent random_track_event(const TrackEventConfig& config, RandomStream random);

// Segments are compared without their direction.
struct SegmentScore {
  int wanted = 0;
  int reported = 0;
  int right = 0;

  SegmentScore& operator+=(const SegmentScore& other);
  double efficiency() const { return wanted > 0 ? static_cast<double>(right) / wanted : 0; }
  double purity() const { return reported > 0 ? static_cast<double>(right) / reported : 0; }
  bool perfect() const { return right == wanted && right == reported; }
};

SegmentScore score_segments(std::span<const PointPair> found, std::span<const PointPair> truth);

// The paper's conventional method. Points that share a peak in the sine of their dip angle, as seen
// from the origin, are joined in order of distance.
std::vector<PointPair> histogram_segments(std::span<const Vector> points);

}  // namespace trigsim
