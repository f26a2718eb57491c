#include "models/networks/track_network.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "models/base/input_error.hpp"
#include "models/networks/smoothness.hpp"

namespace trigsim {
namespace {

struct Strengths {
  double excitation, inhibition, bias;
};

Strengths strengths(SegmentSense sense) {
  switch (sense) {
    case SegmentSense::outward: return {1, 1, 0.4};
    case SegmentSense::both: return {1.5, 1.2, 0.1};
    case SegmentSense::undirected: return {0.9, 1.35, 0.3};
  }
  return {};
}

std::vector<Vector> in_spacings(std::span<const Vector> points) {
  std::vector<double> nearest;
  for (const Vector& point : points) {
    double least = HUGE_VAL;
    for (const Vector& other : points) {
      const double distance = (other - point).length();
      if (distance > 0) least = std::min(least, distance);
    }
    nearest.push_back(least);
  }
  std::ranges::sort(nearest);
  std::vector<Vector> scaled;
  for (const Vector& point : points) scaled.push_back(point * (1 / nearest[nearest.size() / 2]));
  return scaled;
}

std::vector<PointPair> legal_segments(std::span<const Vector> points,
                                      const TrackFinderConfig& config) {
  std::vector<PointPair> segments;
  for (int one = 0; one < std::ssize(points); ++one) {
    for (int other = one + 1; other < std::ssize(points); ++other) {
      const double length = (points[other] - points[one]).length();
      if (length == 0 || length >= config.cutoff) continue;
      const bool outward = points[other].length() > points[one].length();
      if (outward || config.sense == SegmentSense::both) segments.push_back({one, other});
      if (!outward || config.sense == SegmentSense::both) segments.push_back({other, one});
    }
    if (segments.size() > most_track_segments) {
      throw InputError(fmt::format("the points make over {} segments; lower tracks.cutoff",
                                   most_track_segments));
    }
  }
  if (segments.empty()) throw InputError("no two points are within tracks.cutoff of each other");
  return segments;
}

// The curvature vector of the circle through three points, at the middle one.
Vector curvature(Vector before, Vector middle, Vector after) {
  const Vector back = before - middle;
  const Vector on = after - middle;
  const Vector normal = back.cross(on);
  const Vector centre = (on * back.dot(back) - back * on.dot(on)).cross(normal);
  const double square = centre.dot(centre);
  return square > 0 ? centre * (2 * normal.dot(normal) / square) : Vector{};
}

class Coefficients {
 public:
  Coefficients(std::span<const Vector> points, const TrackFinderConfig& config)
      : points_(points), config_(config), strengths_(strengths(config.sense)) {}

  double between(PointPair one, PointPair other) const {
    if (config_.sense == SegmentSense::undirected) {
      // Point both the same way. Two that leave a point less than a right angle apart then clash.
      if (along(one).dot(along(other)) < 0) std::swap(other.tail, other.head);
    }
    const bool reversed = one.head == other.tail && one.tail == other.head;
    if (reversed || one.tail == other.tail || one.head == other.head) return -strengths_.inhibition;
    if (one.head == other.tail || other.head == one.tail) {
      return strengths_.excitation * smoothness(along(one), along(other));
    }
    return config_.type2 > 0
               ? config_.type2 * (on_one_circle(one, other) + on_one_circle(other, one))
               : 0;
  }

 private:
  Vector along(PointPair segment) const { return points_[segment.head] - points_[segment.tail]; }

  // The type 2 coefficient, 1 - chi-squared, when `second` lies ahead of `first`.
  double on_one_circle(PointPair first, PointPair second) const {
    constexpr double tightest_radius = 3;  // in lengths of the longer segment
    const Vector gap = along({first.head, second.tail});
    if (gap.dot(gap) > config_.cutoff * config_.cutoff) return 0;
    if (gap.dot(along(first)) <= 0 || gap.dot(along(second)) <= 0) return 0;

    const std::array at{points_[first.tail], points_[first.head], points_[second.tail],
                        points_[second.head]};
    const Vector early = curvature(at[0], at[1], at[2]);
    const Vector late = curvature(at[1], at[2], at[3]);
    const double a = along(first).length();
    const double b = gap.length();
    const double c = along(second).length();
    if (std::max(early.length(), late.length()) * tightest_radius * std::max(a, c) > 1) return 0;

    // For a gentle arc, the least-squares residual is the change in curvature over its error.
    const Vector tangent = gap * (1 / b);
    const double change = (late - early).cross(tangent).length();
    const std::array lever{1 / (a * (a + b)), 1 / (a * b) + 1 / (b * (b + c)),
                           1 / (b * c) + 1 / (b * (a + b)), 1 / (c * (b + c))};
    double variance = 0;
    for (const double arm : lever)
      variance += 4 * arm * arm * config_.circle_width * config_.circle_width;
    // Dividing by the lengths keeps segments that skip points from outvoting the short ones.
    return std::max(0.0, 1 - change * change / variance) / std::max(a * c, 1.0);
  }

  std::span<const Vector> points_;
  TrackFinderConfig config_;
  Strengths strengths_;
};

}  // namespace

std::vector<PointPair> TrackNetwork::segments_on(std::span<const double> levels) const {
  std::vector<PointPair> on;
  for (std::size_t neuron = 0; neuron < segments.size(); ++neuron) {
    if (is_on(network.response, levels[neuron])) on.push_back(segments[neuron]);
  }
  return on;
}

TrackNetwork track_network(std::span<const Vector> points, const TrackFinderConfig& config) {
  const std::vector<Vector> scaled = in_spacings(points);
  std::vector<PointPair> segments = legal_segments(scaled, config);
  const int size = static_cast<int>(segments.size());
  const Coefficients coefficients(scaled, config);
  std::vector<Crossing> crossings;
  for (int one = 0; one < size; ++one) {
    for (int other = one + 1; other < size; ++other) {
      const double weight = coefficients.between(segments[one], segments[other]);
      if (weight == 0) continue;
      crossings.push_back({one, other, weight});
      crossings.push_back({other, one, weight});
    }
  }
  // A slightly uneven start breaks the tie between a segment's two directions.
  RandomStream random(0, "track finder start");
  std::vector<double> start(size);
  for (double& input : start) input = random.uniform(0, 0.01);
  return {std::move(segments),
          {.weights = {size, std::move(crossings)},
           .response = Response::linear,
           .bias = std::vector(size, strengths(config.sense).bias),
           .start = std::move(start)}};
}

}  // namespace trigsim
