#include "sim/system/level3/score.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <vector>

namespace trigsim {
namespace {

constexpr double least_wanted_pt = 1;
constexpr double curvature_tolerance = 0.05;
constexpr double angle_tolerance = 0.02;

bool is_wanted(const TrueTrack& particle) {
  return particle.pt > least_wanted_pt && particle.crosses_all_rows();
}

bool is_well_measured(const FoundTrack& track, const TrueTrack& particle) {
  return std::abs(track.charge / track.pt - particle.charge / particle.pt) < curvature_tolerance &&
         std::abs(std::remainder(track.phi - particle.phi, full_turn)) < angle_tolerance &&
         std::abs(track.theta - particle.theta) < angle_tolerance;
}

// `rows_hit` has a bit for each row on which each particle left a hit. Counting rows, not hits,
// keeps a track from gaining by naming a hit twice.
std::optional<int> match(const FoundTrack& track, const Event& event,
                         const std::vector<unsigned>& rows_hit) {
  const std::vector<int>& track_of_hit = event.truth.track_of_hit;
  for (const int candidate : track.hits) {
    const int particle = track_of_hit[candidate];
    if (particle == Truth::no_track) continue;
    unsigned rows = 0;
    for (const int hit : track.hits) {
      if (track_of_hit[hit] == particle) rows |= 1U << event.readout.hits[hit].row;
    }
    const int shared = std::popcount(rows);
    if (4 * shared >= 3 * std::ssize(track.hits) &&
        2 * shared > std::popcount(rows_hit[particle])) {
      return particle;
    }
  }
  return std::nullopt;
}

}  // namespace

Matches TrackScore::add(const Event& event, std::span<const FoundTrack> found_tracks) {
  const Truth& truth = event.truth;
  std::vector<unsigned> rows_hit(truth.tracks.size());
  for (std::size_t hit = 0; hit < truth.track_of_hit.size(); ++hit) {
    if (truth.track_of_hit[hit] == Truth::no_track) continue;
    rows_hit[truth.track_of_hit[hit]] |= 1U << event.readout.hits[hit].row;
  }
  wanted += std::ranges::count_if(truth.tracks, is_wanted);
  tracks += std::ssize(found_tracks);

  std::vector<bool> matched(truth.tracks.size());
  Matches particles;
  for (const FoundTrack& track : found_tracks) {
    particles.emplace_back();
    const std::optional<int> particle = match(track, event, rows_hit);
    if (!particle || matched[*particle]) {
      ++false_tracks;
      continue;
    }
    matched[*particle] = true;
    particles.back() = particle;
    if (!is_wanted(truth.tracks[*particle])) continue;
    ++found;
    if (is_well_measured(track, truth.tracks[*particle])) ++well_measured;
  }
  return particles;
}

}  // namespace trigsim
