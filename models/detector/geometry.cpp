#include "models/detector/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace trigsim {
namespace {

// GeV/c of transverse momentum for each tesla and each cm of radius.
constexpr double rigidity = 0.00299792458;

}  // namespace

double wrap_angle(double angle) {
  const double wrapped = angle - full_turn * std::floor(angle / full_turn);
  return wrapped >= 0 && wrapped < full_turn ? wrapped : 0;
}

int column_at(double phi) {
  return std::min(static_cast<int>(phi * (phi_columns / full_turn)), phi_columns - 1);
}

std::optional<int> Geometry::row_at(double radius) const {
  const double inner_edge = row_radius[0] - (row_radius[1] - row_radius[0]) / 2;
  const double outer_edge = row_radius.back() + (row_radius.back() - row_radius[pad_rows - 2]) / 2;
  if (!(radius >= inner_edge && radius <= outer_edge)) return std::nullopt;
  int row = 0;
  while (row + 1 < pad_rows && 2 * radius > row_radius[row] + row_radius[row + 1]) ++row;
  return row;
}

std::uint16_t Geometry::slices_at(int row, double z) const {
  const double position = (z / row_radius[row] + slice_reach) / (2 * slice_reach / theta_slices);
  std::uint16_t slices = 0;
  for (int slice = 0; slice < theta_slices; ++slice) {
    const bool inside = position >= slice - slice_overlap && position < slice + 1 + slice_overlap;
    slices |= static_cast<int>(inside) << slice;
  }
  return slices;
}

double Geometry::z_in_slices(int row, double position) const {
  return row_radius[row] * slice_reach * (2 * position / theta_slices - 1);
}

bool Geometry::in_crack(int row, double phi) const {
  const double sector = full_turn / sectors;
  const double from_crack = phi - sector * (std::floor(phi / sector) + 0.5);
  return std::abs(from_crack) * row_radius[row] < crack_half_width;
}

Time Geometry::drift_time(double z) const {
  const double microseconds = (half_length - std::abs(z)) / drift_speed;
  return Time{static_cast<std::int64_t>(microseconds * 1e6)};
}

double Geometry::curvature(double charge, double pt) const {
  return -charge * rigidity * field / pt;
}

}  // namespace trigsim
