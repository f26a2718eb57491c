#include "sim/report/latency_charts.hpp"

#include <algorithm>

namespace trigsim {
namespace {

Chart stage_chart(const Results& results) {
  Chart chart{.title = "Mean latency by stage",
              .style = Chart::Style::timeline,
              .x = {"time from the crossing (µs)"},
              .categories = {""}};
  for (const auto& [name, latency] : results.stages()) {
    if (latency.count() > 0)
      chart.series.push_back({.name = name, .y = {in_microseconds(latency.mean())}});
  }
  if (const auto deadline = results.deadline()) {
    chart.x_limit = in_microseconds(*deadline);
    chart.caption = "The dashed line is the deadline.";
  }
  return chart;
}

Chart histogram(const TriggerResult& trigger) {
  constexpr int bins = 60;
  const double first = in_microseconds(trigger.latency.min());
  const double last =
      in_microseconds(std::max(trigger.latency.max(), trigger.deadline.value_or(0s)));
  const double width = (last - first) / bins;
  Chart::Series series{.name = trigger.name, .y = std::vector<double>(bins + 2)};
  for (int bin = -1; bin <= bins; ++bin) series.x.push_back(first + (bin + 0.5) * width);
  for (const auto& [value, count] : trigger.latency.bins()) {
    series.y[1 + std::min<int>((in_microseconds(value) - first) / width, bins - 1)] += count;
  }
  Chart chart{.title = "Latency of " + trigger.name,
              .style = Chart::Style::bars,
              .x = {"time from the crossing (µs)"},
              .y = {"events"},
              .series = {series}};
  if (trigger.deadline) chart.x_limit = in_microseconds(*trigger.deadline);
  return chart;
}

}  // namespace

std::vector<Chart> latency_charts(const Results& results) {
  std::vector<Chart> charts;
  if (auto chart = stage_chart(results); !chart.series.empty()) charts.push_back(std::move(chart));
  for (const auto& trigger : results.triggers()) {
    if (trigger.latency.max() > trigger.latency.min()) charts.push_back(histogram(trigger));
  }
  return charts;
}

}  // namespace trigsim
