#include "sim/scan/interval.hpp"

#include <boost/math/special_functions/beta.hpp>

namespace trigsim {

Interval clopper_pearson(std::int64_t successes, std::int64_t trials) {
  // Long double is not the same on every host, and the same scan must write the same bytes.
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  constexpr double tail = 0.025;
  const auto hits = static_cast<double>(successes);
  const auto misses = static_cast<double>(trials - successes);
  return {hits == 0 ? 0 : boost::math::ibeta_inv(hits, misses + 1, tail, Policy()),
          misses == 0 ? 1 : boost::math::ibeta_inv(hits + 1, misses, 1 - tail, Policy())};
}

}  // namespace trigsim
