#pragma once

#include <optional>

#include "models/detector/geometry.hpp"
#include "models/detector/particle.hpp"

namespace trigsim {

// A charged particle's path in the field. A place on it is given by its turn: the angle through
// which the particle has turned since it was nearest the beam. It is negative on the way in.
class Helix {
 public:
  // The particle needs a charge and some transverse momentum.
  Helix(const Particle& particle, const Geometry& geometry);

  double start_turn() const { return start_turn_; }  // in [-pi, pi]
  double nearest_radius() const;
  double farthest_radius() const { return centre_distance_ + radius_; }

  // In [0, pi]: where it crosses a cylinder on the way out. On the way in it is minus that.
  std::optional<double> turn_at(double cylinder_radius) const;

  double path_to(double turn) const { return (turn - start_turn_) * path_per_turn_; }
  double z_at(double turn) const { return start_z_ + (turn - start_turn_) * z_per_turn_; }
  // The azimuth of the position, not wrapped.
  double phi_at(double turn) const;
  // The azimuth of the momentum, not wrapped.
  double heading_at(double turn) const;

 private:
  double sense_;  // +1 anticlockwise, -1 clockwise
  double radius_;
  double centre_distance_;
  double centre_phi_;
  double start_turn_;
  double start_z_;
  double z_per_turn_;
  double path_per_turn_;
};

}  // namespace trigsim
