#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>

#include "models/base/time.hpp"
#include "models/detector/image.hpp"
#include "models/detector/vector3.hpp"

// Throughout the detector, lengths are in cm, momenta in GeV/c and angles in radians.
namespace trigsim {

inline constexpr double full_turn = 2 * std::numbers::pi;

// The same direction in [0, 2 pi).
double wrap_angle(double angle);

// The image column of an azimuth in [0, 2 pi).
int column_at(double phi);

// The time projection chamber. The defaults are DELPHI's; docs/detector.md gives their sources.
struct Geometry {
  std::array<double, pad_rows> row_radius = [] {
    std::array<double, pad_rows> radii{};
    for (int row = 0; row < pad_rows; ++row) radii[row] = 39.80 + 4.672 * row;
    radii.back() = 109.5;
    return radii;
  }();
  double half_length = 134;
  double field = 1.23;        // tesla, along z
  double drift_speed = 6.72;  // cm/us, towards the nearer end plate
  int sectors = 6;            // the first is centred on the x axis
  double crack_half_width = 1.6;
  double slice_reach = 1.22;    // the slices divide z/r, from minus this to plus this, evenly
  double slice_overlap = 0.25;  // how far a slice extends into each neighbour, in slices

  // The walls of the gas volume.
  double inner_wall() const { return 0.75 * row_radius.front(); }
  double outer_wall() const { return 1.1 * row_radius.back(); }

  // The nearest pad row, if it is within half a pitch.
  std::optional<int> row_at(double radius) const;
  // Bit t is set when the point belongs to slice t.
  std::uint16_t slices_at(int row, double z) const;
  // The z of a position measured in slices: slice t runs from t to t + 1.
  double z_in_slices(int row, double position) const;
  bool in_crack(int row, double phi) const;

  Time drift_time(double z) const;
  // From the crossing until the images are certain to be complete.
  Time full_drift_time() const { return drift_time(0); }

  // In 1/cm. Positive turns anticlockwise seen from +z, as a negative charge does.
  double curvature(double charge, double pt) const;
};

}  // namespace trigsim
