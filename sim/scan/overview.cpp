#include "sim/scan/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/scan/curves.hpp"
#include "sim/scan/trigger_charts.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

bool is_fraction(const std::string& key) {
  return key.starts_with("triggers.") && key.ends_with(".fraction");
}

bool changes(const std::vector<PointResult>& points, const std::string& key) {
  const double first = number_of(points.front(), key);
  return std::ranges::any_of(points, [&](const auto& point) {
    const double number = number_of(point, key);
    return !std::isnan(number) && number != first;
  });
}

// Each trigger's accepted fraction, and then the other figures of note that the scan changes.
std::vector<std::string> main_keys(const std::vector<PointResult>& points) {
  const auto all = figure_keys(points);
  std::vector<std::string> keys;
  std::ranges::copy_if(all, std::back_inserter(keys), is_fraction);
  std::ranges::copy_if(all, std::back_inserter(keys), [&](const std::string& key) {
    const bool of_note = key.starts_with("results.") || key == "dead_time_fraction" ||
                         key == "tracks.efficiency" || key == "tracks.false_fraction" ||
                         (key.starts_with("triggers.") && key.ends_with(".p99"));
    return of_note && changes(points, key);
  });
  if (keys.empty()) keys.emplace_back("simulated_ns");
  return keys;
}

std::string title_of(const std::string& key) {
  if (is_fraction(key)) return split(key, '.').at(1) + " accepts";
  return key.starts_with("triggers.") || key.starts_with("results.") ? key.substr(key.find('.') + 1)
                                                                     : key;
}

std::string cell_of(const PointResult& point, const std::string& key) {
  const double number = number_of(point, key);
  if (std::isnan(number)) return "-";
  if (!is_fraction(key)) return fmt::format("{:.7g}", number);
  const double high = number_of(point, key + "_high");
  if (number == 0) return fmt::format("< {:.2g}", high);
  return fmt::format("{:.3g} ({:.3g}-{:.3g})", number, number_of(point, key + "_low"), high);
}

}  // namespace

Table scan_table(const Grid& grid, const std::vector<PointResult>& points, int most,
                 std::size_t most_figures) {
  auto keys = main_keys(points);
  keys.resize(std::min(keys.size(), most_figures));
  Table table{.title = grid.size() <= most
                           ? "Points"
                           : fmt::format("Points (the first {} of {})", most, grid.size())};
  for (const auto& axis : grid.axes()) table.header.push_back(axis.key);
  for (const auto& key : keys) table.header.push_back(title_of(key));
  for (int point = 0; point < std::min(grid.size(), most); ++point) {
    auto& row = table.rows.emplace_back();
    for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
      row.push_back(grid.value_on(axis, point));
    }
    for (const auto& key : keys) row.push_back(cell_of(points[point], key));
  }
  return table;
}

std::vector<Chart> scan_charts(const Scenario& scenario, const Grid& grid,
                               const std::vector<PointResult>& points) {
  std::vector<Chart> charts = trigger_charts(scenario, grid, points);
  for (const auto& key : main_keys(points)) {
    if (is_fraction(key)) continue;
    Chart& chart = charts.emplace_back(chart_along(grid));
    const bool is_latency = key.starts_with("triggers.");
    chart.title = is_latency ? "Latency: " + split(key, '.').at(1) : title_of(key);
    if (is_latency) chart.y.label = "99th percentile (µs)";
    add_curves(chart, grid, "", [&](int point) {
      return Reading{number_of(points[point], key) / (is_latency ? 1e3 : 1)};
    });
  }
  return charts;
}

std::optional<SlowestEvent> slowest_event(const std::vector<PointResult>& points) {
  std::optional<SlowestEvent> slowest;
  for (int point = 0; point < std::ssize(points); ++point) {
    const double latency = number_of(points[point], "slowest_latency_ns");
    if (std::isnan(latency) || (slowest && latency <= slowest->latency_ns)) continue;
    slowest = {point, std::llround(number_of(points[point], "slowest_event")), latency};
  }
  return slowest;
}

}  // namespace trigsim
