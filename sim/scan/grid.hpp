#pragma once

#include <string>
#include <vector>

#include "sim/scenario/scenario.hpp"

namespace trigsim {

// One setting and the values that a scan gives it.
struct GridAxis {
  std::string key;
  std::string written;  // the list or range that gave the values
  std::vector<std::string> values;
  std::vector<double> numbers;  // the values in `unit`; empty when they are not numbers
  std::string unit;             // that of the first value
};

// Every combination of the axes' values. The last axis changes fastest.
class Grid {
 public:
  static constexpr int max_points = 1'000'000;

  // `values` is "A,B,C" or "FROM:TO:STEP". Throws InputError unless `base` takes each of them.
  void vary(const Scenario& base, const std::string& key, const std::string& values,
            const std::string& origin = "--vary");

  const std::vector<GridAxis>& axes() const { return axes_; }
  int size() const { return size_; }
  // Which of the axis' values a point has. Both count from 0.
  int index_on(std::size_t axis, int point) const;
  const std::string& value_on(std::size_t axis, int point) const;

  Scenario scenario_at(int point, Scenario base) const;
  // Such as "events.pt=1GeV contiguity.mask=wide".
  std::string describe(int point) const;

 private:
  std::vector<GridAxis> axes_;
  int size_ = 1;
};

}  // namespace trigsim
