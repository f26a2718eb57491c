#include "models/analog/grid.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace trigsim {
namespace {

// Vector code takes a few zeros in its stride, and is wasted on a short run.
constexpr int widest_filled_gap = 16;
constexpr int sparsest_filled_fan = 4;  // one connection in so many crossings
constexpr int shortest_band = 8;

// The value fixes the order in which those at one crossing add up.
std::tuple<int, int, double> by_source(const Crossing& crossing) {
  return {crossing.source, crossing.target, crossing.value};
}

}  // namespace

Grid::Grid(int size, std::vector<Crossing> crossings, int period) : size_(size) {
  if (period < 1 || size % period != 0)
    throw std::invalid_argument("the period must divide a grid");
  for (const Crossing& crossing : crossings) {
    if (crossing.source < 0 || crossing.source >= period || crossing.target < 0 ||
        crossing.target >= size) {
      throw std::invalid_argument("a crossing lies outside its grid");
    }
  }
  if (!std::ranges::is_sorted(crossings, {}, by_source)) {
    std::ranges::sort(crossings, {}, by_source);
  }

  // The band of a repeating grid could wrap round the ring.
  const bool banded = period == size;
  auto next = crossings.begin();
  for (int source = 0; source < period; ++source) {
    const auto end = std::ranges::upper_bound(next, crossings.end(), source, {}, &Crossing::source);
    const bool fill = banded && (end - next) * sparsest_filled_fan >= size;
    for (const auto first = next; next != end; ++next) {
      const int gap = next == first ? 1 : next->target - targets_.back();
      if (gap == 0) {
        values_.back() += next->value;
        continue;
      }
      if (fill && gap <= widest_filled_gap) {
        for (int back = gap - 1; back > 0; --back) append(next->target - back, 0);
      }
      append(next->target, next->value);
    }
    close_fan(banded);
  }
}

void Grid::append(int target, double value) {
  targets_.push_back(target);
  values_.push_back(value);
}

void Grid::close_fan(bool find_band) {
  const int begin = fans_.empty() ? 0 : fans_.back().end;
  const int end = static_cast<int>(targets_.size());
  Fan fan{begin, end, end, end};
  int longest = shortest_band - 1;
  for (int run = begin, entry = begin; find_band && entry < end; ++entry) {
    if (targets_[entry] - targets_[run] != entry - run) run = entry;
    if (entry + 1 - run > longest) {
      longest = entry + 1 - run;
      fan.band_begin = run;
      fan.band_end = entry + 1;
    }
  }
  fans_.push_back(fan);
}

std::int64_t Grid::connections() const {
  if (size_ == 0) return 0;
  return (std::ssize(values_) - std::ranges::count(values_, 0.0)) * (size_ / period());
}

std::vector<Crossing> Grid::crossings() const {
  std::vector<Crossing> all;
  all.reserve(connections());
  for (int source = 0; source < size_; ++source) {
    for_each_target(source,
                    [&](int target, double value) { all.push_back({target, source, value}); });
  }
  return all;
}

Grid Grid::subset(std::span<const int> kept) const {
  Grid part;
  if (kept.empty()) return part;
  part.size_ = static_cast<int>(kept.size());
  part.fans_.reserve(kept.size());
  std::vector<int> new_number(size_, -1);
  for (int at = 0; at < part.size_; ++at) new_number[kept[at]] = at;

  // Every connection is written and the unwanted ones overwritten, because a branch on whether to
  // keep one is too hard to predict.
  std::vector<int> targets(kept.size() + 1);
  std::vector<double> values(kept.size() + 1);
  for (const int source : kept) {
    int count = 0;
    for_each_target(source, [&](int target, double value) {
      targets[count] = new_number[target];
      values[count] = value;
      count += new_number[target] >= 0 ? 1 : 0;
    });
    part.targets_.insert(part.targets_.end(), targets.begin(), targets.begin() + count);
    part.values_.insert(part.values_.end(), values.begin(), values.begin() + count);
    part.close_fan(false);
  }
  return part;
}

}  // namespace trigsim
