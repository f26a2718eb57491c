#include "models/detector/sampling.hpp"

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>

#include "models/detector/geometry.hpp"

namespace trigsim {

double gaussian(RandomStream& random, double sigma) {
  return sigma * boost::random::normal_distribution<double>{}(random);
}

double exponential(RandomStream& random, double mean) {
  return mean * boost::random::exponential_distribution<double>{}(random);
}

int poisson(RandomStream& random, double mean) {
  return mean > 0 ? boost::random::poisson_distribution<int>{mean}(random) : 0;
}

int either_sign(RandomStream& random) { return random.chance(0.5) ? 1 : -1; }

Vector3 direction_at(RandomStream& random, double cos_theta) {
  const double sin_theta = std::sqrt(1 - cos_theta * cos_theta);
  return Vector3::cylindrical(sin_theta, random.uniform(0, full_turn), cos_theta);
}

Vector3 any_direction(RandomStream& random) { return direction_at(random, random.uniform(-1, 1)); }

Vector3 sideways(RandomStream& random, const Vector3& axis, double sigma) {
  const Vector3 kick{gaussian(random, sigma), gaussian(random, sigma), gaussian(random, sigma)};
  return kick - axis * kick.dot(axis);
}

}  // namespace trigsim
