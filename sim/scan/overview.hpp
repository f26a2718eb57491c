#pragma once

#include <vector>

#include "sim/report/figure.hpp"
#include "sim/report/table.hpp"
#include "sim/scan/points.hpp"

namespace trigsim {

// A row for each of the first `most` points, with their main figures.
Table scan_table(const Grid& grid, const std::vector<PointResult>& points, int most);

// Each main figure against the setting that takes the most values.
std::vector<Chart> scan_charts(const Grid& grid, const std::vector<PointResult>& points);

}  // namespace trigsim
