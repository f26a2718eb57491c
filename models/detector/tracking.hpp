#pragma once

#include <vector>

#include "models/base/random.hpp"
#include "models/detector/geometry.hpp"
#include "models/detector/particle.hpp"

namespace trigsim {

// A place on a pad row.
struct RowPoint {
  int row = 0;
  double phi = 0;  // in [0, 2 pi)
  double z = 0;
};

// The charged particle as it leaves the inner wall, scattered by `material` radiation lengths.
// One that does not pass outwards through the wall is returned as it is.
Particle scatter_in_wall(const Particle& particle, const Geometry& geometry, double material,
                         RandomStream& random);

// Appends the places where a charged particle crosses the pad rows, in the order of its flight.
void cross_pad_rows(const Particle& particle, const Geometry& geometry,
                    std::vector<RowPoint>& crossings);

}  // namespace trigsim
