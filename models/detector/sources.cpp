#include "models/detector/sources.hpp"

#include <algorithm>
#include <cmath>

#include "models/detector/sampling.hpp"
#include "models/detector/z_decay.hpp"

// The backgrounds' numbers are all assumed. They give the right shapes, not measured spectra.
namespace trigsim {
namespace {

// Even in phi and in cot(theta), out to the angle at which a track from the origin would leave the
// slices or the chamber before its last row.
Particle shoot(const GunConfig& gun, const Geometry& geometry, RandomStream& random) {
  const double diameter = 2 / std::abs(geometry.curvature(1, gun.pt));
  const double radius = std::min(geometry.row_radius.back(), diameter);
  const double arc = diameter * std::asin(radius / diameter);
  const double steepest = std::min(geometry.slice_reach * radius, geometry.half_length) / arc;

  const double phi = random.uniform(0, full_turn);
  const double cot_theta = random.uniform(-steepest, steepest);
  return {.charge = gun.charge != 0 ? gun.charge : either_sign(random),
          .mass = muon_mass,
          .momentum = Vector3::cylindrical(gun.pt, phi, gun.pt * cot_theta),
          .vertex = {0, 0, gun.vertex_z}};
}

// A beam particle breaks up a nucleus of the residual gas, somewhere along the beam pipe.
void add_beam_gas(const Geometry& geometry, RandomStream& random,
                  std::vector<Particle>& particles) {
  const Vector3 vertex{0, 0, random.uniform(-1.5, 1.5) * geometry.half_length};
  const int beam = either_sign(random);
  for (int count = 1 + poisson(random, 3); count > 0; --count) {
    const bool proton = random.chance(0.4);
    const double pt = exponential(random, 0.2) + exponential(random, 0.2);
    const double rapidity = beam * (proton ? 0.3 : 1.0) + gaussian(random, 0.9);
    const double phi = random.uniform(0, full_turn);
    particles.push_back({.charge = proton ? 1 : either_sign(random),
                         .mass = proton ? proton_mass : pion_mass,
                         .momentum = Vector3::cylindrical(pt, phi, pt * std::sinh(rapidity)),
                         .vertex = vertex});
  }
}

// A muon from above (+y) that enters through the outer wall, close enough in time to a crossing
// for level 1 to accept it.
Particle cosmic_muon(const Geometry& geometry, RandomStream& random) {
  // An intensity of cos^2 of the zenith angle.
  const Vector3 up = direction_at(random, std::cbrt(1 - random.uniform()));
  const Vector3 heading{up.x, -up.z, up.y};
  const double momentum = 2 / std::sqrt(1 - random.uniform());

  const double wall = geometry.outer_wall();
  const double entry = std::atan2(-heading.y, -heading.x) + std::asin(random.uniform(-1, 1));
  const double z = random.uniform(-geometry.half_length, geometry.half_length);
  return {.charge = either_sign(random),
          .mass = muon_mass,
          .momentum = heading * momentum,
          .vertex = Vector3::cylindrical(wall, entry, z),
          .delay = Time{static_cast<std::int64_t>(random.uniform(-1e5, 1e5))}};
}

// An electron of 2 to 50 MeV/c, knocked out in the gas, that winds along the field.
Particle curler(const Geometry& geometry, RandomStream& random) {
  const double momentum = 0.002 * std::pow(25, random.uniform());
  const double radius = random.uniform(geometry.row_radius.front(), geometry.row_radius.back());
  const double phi = random.uniform(0, full_turn);
  const double z = random.uniform(-geometry.half_length, geometry.half_length);
  return {.charge = -1,
          .mass = electron_mass,
          .momentum = any_direction(random) * momentum,
          .vertex = Vector3::cylindrical(radius, phi, z)};
}

}  // namespace

void generate_particles(Source source, const GunConfig& gun, const Geometry& geometry,
                        RandomStream& random, std::vector<Particle>& particles) {
  switch (source) {
    case Source::gun: particles.push_back(shoot(gun, geometry, random)); break;
    case Source::z_decay: add_z_decay(geometry, random, particles); break;
    case Source::noise: break;
    case Source::beam_gas: add_beam_gas(geometry, random, particles); break;
    case Source::cosmic: particles.push_back(cosmic_muon(geometry, random)); break;
    case Source::curler: particles.push_back(curler(geometry, random)); break;
  }
}

}  // namespace trigsim
