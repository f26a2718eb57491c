#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "models/base/time.hpp"

namespace trigsim {

// Latencies, in bounded memory. The extremes and the mean are exact. So are the percentiles, up to
// 8,192 different values; beyond that, values are rounded up to as many bits as still fit.
class Distribution {
 public:
  struct Bin {
    Time value;
    std::int64_t count;
  };

  void add(Time value);

  std::int64_t count() const { return count_; }
  // These need at least one value.
  Time min() const { return min_; }
  Time max() const { return max_; }
  Time mean() const;
  // The least value that `percent` of all values do not exceed.
  Time percentile(int percent) const;

  // Ascending.
  std::vector<Bin> bins() const;

 private:
  __extension__ using Wide = __int128;

  std::unordered_map<std::int64_t, std::int64_t> counts_;
  int significant_bits_ = 48;
  std::int64_t count_ = 0;
  Wide sum_ = 0;
  Time min_ = never;
  Time max_ = Time::zero();
};

}  // namespace trigsim
