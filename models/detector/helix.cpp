#include "models/detector/helix.hpp"

#include <cmath>

namespace trigsim {

Helix::Helix(const Particle& particle, const Geometry& geometry) : start_z_(particle.vertex.z) {
  const Vector3& momentum = particle.momentum;
  const double pt = momentum.transverse();
  const double curvature = geometry.curvature(particle.charge, pt);
  sense_ = std::copysign(1.0, curvature);
  radius_ = 1 / std::abs(curvature);

  const Vector3 to_centre = Vector3{-momentum.y, momentum.x, 0} * (1 / (pt * curvature));
  const Vector3 centre = particle.vertex + to_centre;
  centre_distance_ = centre.transverse();
  centre_phi_ = std::atan2(centre.y, centre.x);
  start_turn_ = sense_ * std::atan2(centre.cross(to_centre).z, centre.dot(to_centre));

  z_per_turn_ = radius_ * momentum.z / pt;
  path_per_turn_ = radius_ * momentum.length() / pt;
}

double Helix::nearest_radius() const { return std::abs(centre_distance_ - radius_); }

// The half-angle forms here and below keep their precision on nearly straight tracks.
std::optional<double> Helix::turn_at(double cylinder_radius) const {
  const double miss = centre_distance_ - radius_;
  const double sine_squared =
      (cylinder_radius * cylinder_radius - miss * miss) / (4 * centre_distance_ * radius_);
  if (!(sine_squared >= 0 && sine_squared <= 1)) return std::nullopt;
  return 2 * std::asin(std::sqrt(sine_squared));
}

double Helix::phi_at(double turn) const {
  const double sine = std::sin(turn / 2);
  const double cosine = std::cos(turn / 2);
  const double towards_centre = centre_distance_ - radius_ + 2 * radius_ * sine * sine;
  return centre_phi_ - sense_ * std::atan2(2 * radius_ * sine * cosine, towards_centre);
}

double Helix::heading_at(double turn) const {
  return centre_phi_ + sense_ * (turn - full_turn / 4);
}

}  // namespace trigsim
