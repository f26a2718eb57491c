#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sim/report/figure.hpp"
#include "sim/scan/grid.hpp"
#include "sim/scan/interval.hpp"

namespace trigsim {

// What is plotted for one point of a scan.
struct Reading {
  double value = 0;
  std::optional<Interval> interval;
};

// The setting along x: a number if any is, and then the one that takes the most values.
const GridAxis& main_axis(const Grid& grid);

// What a physicist calls the setting, or else its key.
std::string quantity_of(const GridAxis& axis);

// An empty chart along the main axis.
Chart chart_along(const Grid& grid);

// Adds a curve for each combination of the other settings. Their values follow `name` in its own.
void add_curves(Chart& chart, const Grid& grid, const std::string& name,
                const std::function<Reading(int point)>& reading_at);

}  // namespace trigsim
