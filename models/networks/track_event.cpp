#include "models/networks/track_event.hpp"

#include <algorithm>
#include <boost/random/normal_distribution.hpp>
#include <cmath>
#include <numbers>
#include <set>

namespace trigsim {
namespace {

Vector random_in_cube(double half_side, RandomStream& random) {
  return Vector{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)} * half_side;
}

void add_track(TrackEvent& event, const TrackEventConfig& config, RandomStream& random) {
  // The points leave out the first stretch, as a chamber leaves out the beam pipe.
  constexpr double unmeasured = 0.2;
  const Vector vertex = random_in_cube(config.vertex_spread, random);
  const double phi = random.uniform(0, 2 * std::numbers::pi);
  const double dip = random.uniform(-config.largest_dip, config.largest_dip);
  const double turn = random.uniform(-1, 1);
  boost::random::normal_distribution<double> normal;
  for (int point = 0; point < config.points_per_track; ++point) {
    const double path = std::lerp(unmeasured, 1, point / (config.points_per_track - 1.0));
    const double half_turn = turn * path / 2;
    const double chord =
        std::cos(dip) * path * (half_turn == 0 ? 1 : std::sin(half_turn) / half_turn);
    const Vector flight{chord * std::cos(phi + half_turn), chord * std::sin(phi + half_turn),
                        path * std::sin(dip)};
    const Vector error{normal(random), normal(random), normal(random)};
    const int index = static_cast<int>(event.points.size());
    if (point > 0) event.truth.push_back({index - 1, index});
    event.points.push_back(vertex + flight + error * config.resolution);
  }
}

std::set<PointPair> undirected(std::span<const PointPair> segments) {
  std::set<PointPair> pairs;
  for (const auto [tail, head] : segments)
    pairs.insert({std::min(tail, head), std::max(tail, head)});
  return pairs;
}

}  // namespace

TrackEvent random_track_event(const TrackEventConfig& config, RandomStream random) {
  TrackEvent event;
  const int tracks =
      config.fewest_tracks + random.below(config.most_tracks - config.fewest_tracks + 1);
  for (int track = 0; track < tracks; ++track) add_track(event, config, random);
  for (int point = 0; point < config.noise_points; ++point) {
    Vector place = random_in_cube(1, random);
    place.z *= std::sin(config.largest_dip);
    event.points.push_back(place);
  }
  return event;
}

SegmentScore& SegmentScore::operator+=(const SegmentScore& other) {
  wanted += other.wanted;
  reported += other.reported;
  right += other.right;
  return *this;
}

SegmentScore score_segments(std::span<const PointPair> found, std::span<const PointPair> truth) {
  const std::set<PointPair> reported = undirected(found);
  const std::set<PointPair> wanted = undirected(truth);
  const auto right =
      std::ranges::count_if(reported, [&](PointPair at) { return wanted.contains(at); });
  return {static_cast<int>(wanted.size()), static_cast<int>(reported.size()),
          static_cast<int>(right)};
}

std::vector<PointPair> histogram_segments(std::span<const Vector> points) {
  constexpr int bins = 200;
  constexpr std::size_t fewest_points = 3;
  // The last bin stays empty, and closes the last peak.
  std::vector<std::vector<int>> histogram(bins + 2);
  for (int point = 0; point < std::ssize(points); ++point) {
    const double distance = points[point].length();
    if (distance == 0) continue;
    histogram[static_cast<int>((points[point].z / distance + 1) / 2 * bins)].push_back(point);
  }
  std::vector<PointPair> segments;
  std::vector<int> peak;
  for (const std::vector<int>& bin : histogram) {
    peak.insert(peak.end(), bin.begin(), bin.end());
    if (!bin.empty()) continue;
    std::ranges::sort(peak, {},
                      [&](int point) { return std::pair{points[point].length(), point}; });
    for (std::size_t at = 1; at < peak.size() && peak.size() >= fewest_points; ++at) {
      segments.push_back({peak[at - 1], peak[at]});
    }
    peak.clear();
  }
  return segments;
}

}  // namespace trigsim
