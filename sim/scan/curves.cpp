#include "sim/scan/curves.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>

namespace trigsim {
namespace {

struct Quantity {
  std::string_view key;
  std::string_view name;
};

constexpr std::array quantities{
    Quantity{"events.pt", "pT"}, Quantity{"events.vertex_z", "vertex z"},
    Quantity{"events.rate", "event rate"}, Quantity{"detector.noise", "cell occupancy"},
    Quantity{"detector.hit_efficiency", "hit efficiency"}};

// A bare number says nothing in a legend, so it comes with its key.
std::string curve_name(std::string name, const Grid& grid, int point) {
  for (std::size_t index = 0; index < grid.axes().size(); ++index) {
    const GridAxis& axis = grid.axes()[index];
    if (&axis == &main_axis(grid)) continue;
    if (!name.empty()) name += ", ";
    if (!axis.numbers.empty()) name += axis.key.substr(axis.key.rfind('.') + 1) + ' ';
    name += grid.value_on(index, point);
  }
  return name;
}

}  // namespace

const GridAxis& main_axis(const Grid& grid) {
  return *std::ranges::max_element(grid.axes(), {}, [](const GridAxis& axis) {
    return std::pair(!axis.numbers.empty() && axis.values.size() > 1, axis.values.size());
  });
}

std::string quantity_of(const GridAxis& axis) {
  const auto* known = std::ranges::find(quantities, axis.key, &Quantity::key);
  return known == quantities.end() ? axis.key : std::string(known->name);
}

Chart chart_along(const Grid& grid) {
  const GridAxis& axis = main_axis(grid);
  const std::string unit = axis.unit + (axis.key == "events.pt" ? "/c" : "");
  Chart chart{.x = {quantity_of(axis) + (unit.empty() ? "" : " (" + unit + ")")}};
  if (axis.numbers.empty()) {
    chart.categories = axis.values;
    chart.style = Chart::Style::points;
  }
  return chart;
}

void add_curves(Chart& chart, const Grid& grid, const std::string& name,
                const std::function<Reading(int point)>& reading_at) {
  const GridAxis& axis = main_axis(grid);
  const auto x_of = [&](int point) {
    const int index = grid.index_on(&axis - grid.axes().data(), point);
    return axis.numbers.empty() ? index : axis.numbers[index];
  };
  std::vector<int> points(grid.size());
  std::iota(points.begin(), points.end(), 0);
  std::ranges::sort(points, {}, [&](int point) { return std::pair(x_of(point), point); });

  for (const int point : points) {
    const std::string full_name = curve_name(name, grid, point);
    auto series = std::ranges::find(chart.series, full_name, &Chart::Series::name);
    if (series == chart.series.end()) series = chart.series.insert(series, {full_name});
    const Reading reading = reading_at(point);
    if (!axis.numbers.empty()) series->x.push_back(x_of(point));
    series->y.push_back(reading.value);
    if (reading.interval) {
      series->low.push_back(reading.interval->low);
      series->high.push_back(reading.interval->high);
    }
  }
}

}  // namespace trigsim
