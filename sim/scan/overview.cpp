#include "sim/scan/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

constexpr std::size_t max_table_figures = 5;

double number_of(const PointResult& point, const std::string& key) {
  const auto* figure = find_entry(point.figures, key);
  return figure == nullptr ? NAN : figure->number.value_or(NAN);
}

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

Chart chart_of(const Grid& grid, const std::vector<PointResult>& points, const std::string& key) {
  const auto& axes = grid.axes();
  const auto along = std::ranges::max_element(axes, {}, [](const GridAxis& axis) {
    return std::pair(!axis.numbers.empty(), axis.values.size());
  });
  Chart chart{.title = title_of(key),
              .caption = is_fraction(key) ? "With 95 % Clopper-Pearson intervals." : "",
              .x = {along->key + (along->unit.empty() ? "" : " (" + along->unit + ")")},
              .y = {is_fraction(key) ? "fraction of events" : ""}};
  if (along->numbers.empty()) chart.categories = along->values;

  for (int point = 0; point < grid.size(); ++point) {
    std::string name;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      if (&axes[axis] != &*along) name += (name.empty() ? "" : ", ") + grid.value_on(axis, point);
    }
    auto series = std::ranges::find(chart.series, name, &Chart::Series::name);
    if (series == chart.series.end()) series = chart.series.insert(series, {name});
    if (!along->numbers.empty()) {
      series->x.push_back(along->numbers[grid.index_on(along - axes.begin(), point)]);
    }
    series->y.push_back(number_of(points[point], key));
    if (is_fraction(key)) {
      series->low.push_back(number_of(points[point], key + "_low"));
      series->high.push_back(number_of(points[point], key + "_high"));
    }
  }
  if (along->numbers.empty()) chart.style = Chart::Style::points;
  return chart;
}

}  // namespace

Table scan_table(const Grid& grid, const std::vector<PointResult>& points, int most) {
  auto keys = main_keys(points);
  keys.resize(std::min(keys.size(), max_table_figures));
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

std::vector<Chart> scan_charts(const Grid& grid, const std::vector<PointResult>& points) {
  std::vector<Chart> charts;
  for (const auto& key : main_keys(points)) charts.push_back(chart_of(grid, points, key));
  return charts;
}

}  // namespace trigsim
