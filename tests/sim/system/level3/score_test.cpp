#include "sim/system/level3/score.hpp"

#include <catch2/catch.hpp>
#include <numeric>

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

// Hits 0-15 are a stiff particle's, 16-31 a soft one's and 32-47 noise. A third particle, also
// stiff, ran down a crack and left none.
Event two_particles() {
  Event event;
  event.truth.tracks = {{.charge = 1, .pt = 2, .phi = 0.001, .theta = 1, .rows_crossed = 0xFFFF},
                        {.charge = 1, .pt = 0.5, .rows_crossed = 0xFFFF},
                        {.charge = 1, .pt = 9, .rows_crossed = 0xFFFF}};
  for (const int particle : {0, 1, Truth::no_track}) {
    for (std::uint8_t row = 0; row < pad_rows; ++row) {
      event.readout.hits.push_back({.row = row});
      event.truth.track_of_hit.push_back(particle);
    }
  }
  return event;
}

FoundTrack track_of(int first_hit, int count, int noise_hits = 0) {
  FoundTrack track{.charge = 1, .pt = 2.1, .phi = 6.28, .theta = 1};
  track.hits.resize(count + noise_hits);
  std::iota(track.hits.begin(), track.hits.begin() + count, first_hit);
  std::iota(track.hits.begin() + count, track.hits.end(), 32);
  return track;
}

TrackScore score_of(const std::vector<FoundTrack>& tracks) {
  TrackScore score;
  score.add(two_particles(), tracks);
  return score;
}

TEST_CASE("a particle is wanted even if it left no hits, and a soft one's track is not false") {
  const TrackScore score = score_of({track_of(0, 16), track_of(16, 16)});
  CHECK(score.wanted == 2);
  CHECK(score.found == 1);
  CHECK(score.well_measured == 1);
  CHECK(score.tracks == 2);
  CHECK(score.false_tracks == 0);
}

TEST_CASE("mixtures, fragments and duplicates are false") {
  CHECK(score_of({track_of(0, 12, 4)}).found == 1);
  CHECK(score_of({track_of(0, 11, 4)}).false_tracks == 1);
  CHECK(score_of({track_of(0, 9)}).found == 1);
  CHECK(score_of({track_of(0, 8), track_of(8, 8)}).false_tracks == 2);
  CHECK(score_of({{.hits = std::vector<int>(16, 3)}}).false_tracks == 1);

  const TrackScore twice = score_of({track_of(0, 16), track_of(0, 16)});
  CHECK(twice.found == 1);
  CHECK(twice.false_tracks == 1);
}

TEST_CASE("a track with the wrong charge is found, but not well measured") {
  FoundTrack track = track_of(0, 16);
  track.charge = -1;
  CHECK(score_of({track}).found == 1);
  CHECK(score_of({track}).well_measured == 0);
}

TEST_CASE("a report's words become tracks, unless they make no sense") {
  using Words = std::vector<std::int32_t>;
  const TrackReport report = decode_tracks(Words{7, 1, 2, -1500, 8192, 4096, 9, 4}, 10);
  CHECK(report.serial == 7);
  CHECK(report.cut_short);
  REQUIRE(report.tracks.size() == 1);
  CHECK(report.tracks[0].charge == -1);
  CHECK(report.tracks[0].pt == 1.5);
  CHECK(report.tracks[0].phi == Approx(3.14159));
  CHECK(report.tracks[0].theta == Approx(1.5708));
  CHECK(report.tracks[0].hits == std::vector{9, 4});

  CHECK_THROWS_AS(decode_tracks(Words{7}, 10), InputError);
  CHECK_THROWS_AS(decode_tracks(Words{7, 0, 2, 1, 0, 0, 9}, 10), InputError);
  CHECK_THROWS_AS(decode_tracks(Words{7, 0, -4, 1, 0, 0}, 10), InputError);
  CHECK_THROWS_AS(decode_tracks(Words{7, 0, 1, 1, 0, 0, 10}, 10), InputError);
}

}  // namespace
}  // namespace trigsim
