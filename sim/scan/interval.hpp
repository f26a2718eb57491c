#pragma once

#include <cstdint>

namespace trigsim {

struct Interval {
  double low = 0;
  double high = 1;
};

// The central 95 % Clopper-Pearson interval of a binomial chance. With no successes, `high` is
// the upper limit at 97.5 %.
Interval clopper_pearson(std::int64_t successes, std::int64_t trials);

}  // namespace trigsim
