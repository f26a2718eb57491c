#include "sim/report/distribution.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace trigsim {
namespace {

constexpr std::size_t max_bins = 8192;

// Rounding up twice equals rounding up once, so the order of the values does not matter.
std::int64_t round_up(std::int64_t value, int significant_bits) {
  const int width = std::bit_width(static_cast<std::uint64_t>(value));
  const std::int64_t dropped = (std::int64_t{1} << std::max(width - significant_bits, 0)) - 1;
  return (value + dropped) & ~dropped;
}

}  // namespace

void Distribution::add(Time value) {
  ++count_;
  sum_ += value.count();
  min_ = std::min(min_, value);
  max_ = std::max(max_, value);
  ++counts_[round_up(value.count(), significant_bits_)];
  while (counts_.size() > max_bins) {
    --significant_bits_;
    for (const auto& [fine, count] : std::exchange(counts_, {})) {
      counts_[round_up(fine, significant_bits_)] += count;
    }
  }
}

Time Distribution::mean() const { return Time{static_cast<std::int64_t>(sum_ / count_)}; }

Time Distribution::percentile(int percent) const {
  std::int64_t seen = 0;
  for (const auto& bin : bins()) {
    seen += bin.count;
    if (seen * 100 >= count_ * percent) return bin.value;
  }
  return max_;
}

std::vector<Distribution::Bin> Distribution::bins() const {
  std::vector<Bin> bins;
  bins.reserve(counts_.size());
  for (const auto& [value, count] : counts_) bins.push_back({std::min(Time{value}, max_), count});
  std::ranges::sort(bins, {}, &Bin::value);
  return bins;
}

}  // namespace trigsim
