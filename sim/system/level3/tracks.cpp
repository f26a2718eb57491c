#include "sim/system/level3/tracks.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "models/base/input_error.hpp"
#include "models/detector/readout_format.hpp"

namespace trigsim {
namespace {

constexpr std::size_t report_header_words = 2;
constexpr std::size_t track_header_words = 4;

InputError malformed(const std::string& cause) { return {"the level 3 firmware's report", cause}; }

}  // namespace

std::vector<std::int32_t> encode_geometry(const Geometry& geometry) {
  std::vector<std::int32_t> words;
  words.reserve(pad_rows + 1);
  for (const double radius : geometry.row_radius) words.push_back(std::lround(radius / z_step));
  // The momentum, in MeV/c, of a track whose radius of curvature is 2^15 steps.
  words.push_back(std::lround(1e3 * geometry.curvature(-1, 1) * z_step * (1 << 15)));
  return words;
}

TrackReport decode_tracks(std::span<const std::int32_t> words, std::size_t hits_in_event) {
  if (words.size() < report_header_words) throw malformed("it has no header");
  TrackReport report{.serial = words[0], .cut_short = words[1] != 0};
  for (words = words.subspan(report_header_words); !words.empty();) {
    if (words[0] < 1 || words.size() < track_header_words + words[0]) {
      throw malformed(fmt::format("a track of {} hits does not fit in it", words[0]));
    }
    const auto hits = words.subspan(track_header_words, words[0]);
    for (const std::int32_t hit : hits) {
      if (hit < 0 || std::cmp_greater_equal(hit, hits_in_event)) {
        throw malformed(fmt::format("it names hit {} in an event of {}", hit, hits_in_event));
      }
    }
    report.tracks.push_back({.charge = words[1] < 0 ? -1 : 1,
                             .pt = std::abs(words[1] / 1e3),
                             .phi = words[2] * full_turn / phi_steps,
                             .theta = words[3] * full_turn / phi_steps,
                             .hits = {hits.begin(), hits.end()}});
    words = words.subspan(track_header_words + hits.size());
  }
  return report;
}

}  // namespace trigsim
