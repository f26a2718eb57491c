#include "models/detector/digitiser.hpp"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>

namespace trigsim {
namespace {

// Rounding to a float must not carry phi up to a full turn.
float stored_phi(double phi) { return std::min(static_cast<float>(phi), 6.283185F); }

}  // namespace

Hit Digitiser::hit_at(const RowPoint& point) const {
  return {.arrival = geometry_.drift_time(point.z),
          .phi = stored_phi(point.phi),
          .z = static_cast<float>(point.z),
          .slices = geometry_.slices_at(point.row, point.z),
          .row = static_cast<std::uint8_t>(point.row),
          .column = static_cast<std::uint8_t>(column_at(point.phi))};
}

Hit Digitiser::hit_in_cell(int slice, int row, int column, RandomStream& random) const {
  const double z = std::clamp(geometry_.z_in_slices(row, slice + random.uniform()),
                              -geometry_.half_length, geometry_.half_length);
  return {.arrival = geometry_.drift_time(z),
          .phi = stored_phi((column + random.uniform()) * (full_turn / phi_columns)),
          .z = static_cast<float>(z),
          .slices = static_cast<std::uint16_t>(1 << slice),
          .row = static_cast<std::uint8_t>(row),
          .column = static_cast<std::uint8_t>(column)};
}

void Digitiser::finish(Event& event) {
  // One integer holds the arrival time above the hit's index, and sorts faster than a pair.
  const int index_bits = std::bit_width(hits_.size());
  order_.resize(hits_.size());
  for (std::size_t index = 0; index < hits_.size(); ++index) {
    order_[index] = static_cast<std::uint64_t>(hits_[index].arrival.count()) << index_bits | index;
  }
  boost::sort::pdqsort_branchless(order_.begin(), order_.end());

  Readout& readout = event.readout;
  readout.hits.clear();
  readout.images = {};
  event.truth.track_of_hit.clear();
  for (const std::uint64_t key : order_) {
    const std::size_t index = key & ((std::uint64_t{1} << index_bits) - 1);
    const Hit& hit = readout.hits.emplace_back(hits_[index]);
    event.truth.track_of_hit.push_back(tracks_[index]);
    for (unsigned slices = hit.slices; slices != 0; slices &= slices - 1) {
      readout.images[std::countr_zero(slices)].set(hit.row, hit.column);
    }
  }
  hits_.clear();
  tracks_.clear();
}

void Digitiser::digitise(std::span<const Vector3> points, Event& event) {
  event.dropped = {};
  event.truth.known = false;
  event.truth.tracks.clear();
  for (const Vector3& point : points) {
    const std::optional<int> row = geometry_.row_at(point.transverse());
    if (!row) {
      ++event.dropped[Drop::off_pad_rows];
    } else if (std::abs(point.z) > geometry_.half_length) {
      ++event.dropped[Drop::beyond_end_plate];
    } else {
      add(hit_at({*row, wrap_angle(std::atan2(point.y, point.x)), point.z}));
    }
  }
  finish(event);
}

}  // namespace trigsim
