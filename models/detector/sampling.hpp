#pragma once

#include "models/base/random.hpp"
#include "models/detector/vector3.hpp"

namespace trigsim {

double gaussian(RandomStream& random, double sigma);
double exponential(RandomStream& random, double mean);
int poisson(RandomStream& random, double mean);
// +1 or -1.
int either_sign(RandomStream& random);

// A unit vector at any azimuth.
Vector3 direction_at(RandomStream& random, double cos_theta);
Vector3 any_direction(RandomStream& random);
// At right angles to the unit vector `axis`, and Gaussian in both directions.
Vector3 sideways(RandomStream& random, const Vector3& axis, double sigma);

}  // namespace trigsim
