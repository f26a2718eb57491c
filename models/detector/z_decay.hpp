#pragma once

#include <vector>

#include "models/base/random.hpp"
#include "models/detector/geometry.hpp"
#include "models/detector/particle.hpp"

namespace trigsim {

// Appends the charged particles of one visible decay of a Z at rest: two or three jets, or a pair
// of leptons. Those from short-lived kaons and converted photons start away from the beam.
void add_z_decay(const Geometry& geometry, RandomStream& random, std::vector<Particle>& particles);

}  // namespace trigsim
