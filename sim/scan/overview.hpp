#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/report/figure.hpp"
#include "sim/report/table.hpp"
#include "sim/scan/points.hpp"

namespace trigsim {

// A row for each of the first `most` points, with their main figures.
Table scan_table(const Grid& grid, const std::vector<PointResult>& points, int most,
                 std::size_t most_figures);

// Each main figure against the setting that takes the most values.
std::vector<Chart> scan_charts(const Scenario& scenario, const Grid& grid,
                               const std::vector<PointResult>& points);

struct SlowestEvent {
  int point = 0;
  std::int64_t event = 0;
  double latency_ns = 0;
};

std::optional<SlowestEvent> slowest_event(const std::vector<PointResult>& points);

}  // namespace trigsim
