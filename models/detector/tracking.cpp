#include "models/detector/tracking.hpp"

#include <algorithm>
#include <cmath>

#include "models/detector/helix.hpp"
#include "models/detector/sampling.hpp"

namespace trigsim {
namespace {

// These stand in for energy loss, which is not modelled.
constexpr int laps_in_gas = 40;
constexpr int laps_through_inner_wall = 2;

// Highland's formula, for the angle in one plane.
double scattering_angle(const Particle& particle, double radiation_lengths) {
  const double momentum = particle.momentum.length();
  const double beta = momentum / std::sqrt(momentum * momentum + particle.mass * particle.mass);
  return 0.0136 / (beta * momentum) * std::abs(particle.charge) * std::sqrt(radiation_lengths) *
         (1 + 0.038 * std::log(radiation_lengths));
}

int last_lap(const Helix& helix, const Geometry& geometry) {
  if (helix.farthest_radius() > geometry.outer_wall()) return 0;
  return helix.nearest_radius() < geometry.inner_wall() ? laps_through_inner_wall - 1 : laps_in_gas;
}

}  // namespace

Particle scatter_in_wall(const Particle& particle, const Geometry& geometry, double material,
                         RandomStream& random) {
  const double wall = geometry.inner_wall();
  if (material == 0 || particle.vertex.transverse() >= wall) return particle;
  const Helix helix(particle, geometry);
  const std::optional<double> turn = helix.turn_at(wall);
  if (!turn || helix.path_to(*turn) >= particle.range) return particle;

  Particle scattered = particle;
  scattered.vertex = Vector3::cylindrical(wall, helix.phi_at(*turn), helix.z_at(*turn));
  scattered.range -= helix.path_to(*turn);

  const double pt = particle.momentum.transverse();
  const double momentum = particle.momentum.length();
  const Vector3 heading =
      Vector3::cylindrical(pt, helix.heading_at(*turn), particle.momentum.z) * (1 / momentum);
  const double angle = scattering_angle(particle, material * momentum / pt);
  scattered.momentum = (heading + sideways(random, heading, angle)).unit() * momentum;
  return scattered;
}

void cross_pad_rows(const Particle& particle, const Geometry& geometry,
                    std::vector<RowPoint>& crossings) {
  const Helix helix(particle, geometry);
  std::array<std::optional<double>, pad_rows> turns;
  std::ranges::transform(geometry.row_radius, turns.begin(),
                         [&](double radius) { return helix.turn_at(radius); });

  const auto cross = [&](int row, double turn) {
    if (turn < helix.start_turn() || helix.path_to(turn) > particle.range) return;
    const double z = helix.z_at(turn);
    if (std::abs(z) > geometry.half_length) return;
    crossings.push_back({row, wrap_angle(helix.phi_at(turn)), z});
  };
  for (int lap = 0, last = last_lap(helix, geometry); lap <= last; ++lap) {
    for (int row = pad_rows - 1; row >= 0; --row) {
      if (turns[row]) cross(row, lap * full_turn - *turns[row]);
    }
    for (int row = 0; row < pad_rows; ++row) {
      if (turns[row]) cross(row, lap * full_turn + *turns[row]);
    }
  }
}

}  // namespace trigsim
