#include "sim/scan/trigger_charts.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "sim/scan/curves.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

constexpr std::size_t most_curves = 12;  // beyond this, each trigger gets a chart of its own

// A count in each trigger's summary, and what it is a share of.
struct Measure {
  std::string name;
  std::string label;
  std::string count = "accepted";
  std::string trials = "events";
  bool logarithmic = false;
};

bool varies(const Grid& grid, std::string_view prefix) {
  return std::ranges::any_of(grid.axes(),
                             [&](const GridAxis& axis) { return axis.key.starts_with(prefix); });
}

// Empty unless one generator makes all the events of all the points.
std::string only_source(const Scenario& scenario, const Grid& grid) {
  for (const std::string_view prefix : {"events.files", "events.mixture"}) {
    const auto is_set = [&](const auto& setting) { return setting.first.starts_with(prefix); };
    if (varies(grid, prefix) || std::ranges::any_of(scenario.settings(), is_set)) return "";
  }
  return varies(grid, "events.source") ? "" : scenario.text("events.source");
}

std::vector<Measure> measures_for(const std::string& source) {
  if (source == "gun") return {{"Efficiency", "efficiency"}};
  if (source != "noise") return {{"Accepted fraction", "fraction of events"}};
  return {{"Fakes an image", "chance that an image fires", "slices_fired", "images", true},
          {"Fakes an event", "chance that an event is accepted", "accepted", "events", true}};
}

Reading share_of(const PointResult& point, const std::string& trigger, const Measure& measure) {
  const double count = number_of(point, "triggers." + trigger + '.' + measure.count);
  const double trials = number_of(point, "triggers." + trigger + '.' + measure.trials);
  if (std::isnan(count) || trials == 0) return {NAN, Interval{NAN, NAN}};
  return {count / trials, clopper_pearson(std::llround(count), std::llround(trials))};
}

std::vector<std::string> triggers_with(const std::vector<PointResult>& points,
                                       const std::string& count) {
  std::vector<std::string> triggers;
  for (const auto& key : figure_keys(points)) {
    const auto parts = split(key, '.');
    if (parts.size() == 3 && parts[0] == "triggers" && parts[2] == count) {
      triggers.push_back(parts[1]);
    }
  }
  return triggers;
}

Chart empty_chart(const Grid& grid, const Measure& measure) {
  Chart chart = chart_along(grid);
  chart.title = measure.name + " against " + quantity_of(main_axis(grid));
  chart.y = {measure.label, measure.logarithmic};
  chart.caption = "Bars are 95 % Clopper-Pearson intervals.";
  if (measure.logarithmic)
    chart.caption += " An arrow hangs from the upper limit where none fired.";
  return chart;
}

}  // namespace

std::vector<Chart> trigger_charts(const Scenario& scenario, const Grid& grid,
                                  const std::vector<PointResult>& points) {
  if (triggers_with(points, "accepted").empty() || !scenario.has("events.source")) return {};
  const std::size_t curves_a_trigger = grid.size() / main_axis(grid).values.size();
  std::vector<Chart> charts;
  for (const Measure& measure : measures_for(only_source(scenario, grid))) {
    const auto triggers = triggers_with(points, measure.count);
    const bool together = triggers.size() > 1 && triggers.size() * curves_a_trigger <= most_curves;
    for (const std::string& trigger : triggers) {
      if (!together || trigger == triggers.front()) charts.push_back(empty_chart(grid, measure));
      if (!together) charts.back().title += ": " + trigger;
      const bool one_mask = trigger == "contiguity" && !varies(grid, "contiguity.mask");
      const auto name = one_mask ? trigger + ' ' + scenario.text("contiguity.mask") : trigger;
      add_curves(charts.back(), grid, together ? name : "",
                 [&](int point) { return share_of(points[point], trigger, measure); });
    }
  }
  return charts;
}

}  // namespace trigsim
