#include "sim/report/latency_charts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace trigsim {
namespace {

Chart stage_chart(const Results& results) {
  Chart chart{.title = "Latency by stage",
              .style = Chart::Style::timeline,
              .x = {"time from the crossing (µs)"},
              .categories = {"mean", "worst"}};
  for (const auto& [name, latency] : results.stages()) {
    if (latency.count() == 0) continue;
    chart.series.push_back(
        {.name = name, .y = {in_microseconds(latency.mean()), in_microseconds(latency.max())}});
  }
  chart.caption = "The second bar has each stage at its slowest, whichever event that was.";
  if (const auto deadline = results.deadline()) chart.x_limit = in_microseconds(*deadline);
  return chart;
}

Chart histogram(const TriggerResult& trigger) {
  constexpr int bins = 60;
  const bool slow = trigger.latency.min() >= 100us && trigger.latency.max() >= 2ms;
  const char* unit = slow ? "ms" : "µs";
  const auto in_unit = [&](Time time) { return in_microseconds(time) / (slow ? 1e3 : 1); };
  const double first = in_unit(std::min(trigger.latency.min(), trigger.deadline.value_or(never)));
  const double last = in_unit(std::max(trigger.latency.max(), trigger.deadline.value_or(0s)));
  const double width = (last - first) / bins;
  Chart::Series series{.name = trigger.name, .y = std::vector<double>(bins + 2)};
  for (int bin = -1; bin <= bins; ++bin) series.x.push_back(first + (bin + 0.5) * width);
  for (const auto& [value, count] : trigger.latency.bins()) {
    series.y[1 + std::min<int>((in_unit(value) - first) / width, bins - 1)] += count;
  }
  Chart chart{.title = "Latency of " + trigger.name,
              .caption = fmt::format(
                  "Median {:.2f} {unit}, 99th percentile {:.2f} {unit}, slowest {:.2f} {unit}.",
                  in_unit(trigger.latency.percentile(50)), in_unit(trigger.latency.percentile(99)),
                  in_unit(trigger.latency.max()), fmt::arg("unit", unit)),
              .style = Chart::Style::bars,
              .x = {fmt::format("time from the crossing ({})", unit)},
              .y = {"events"},
              .series = {series}};
  if (trigger.deadline) {
    chart.x_limit = in_unit(*trigger.deadline);
    chart.caption += fmt::format(" {} of {} were late.", trigger.late, trigger.latency.count());
  }
  return chart;
}

}  // namespace

std::vector<Chart> latency_charts(const Results& results) {
  std::vector<Chart> charts;
  if (auto chart = stage_chart(results); !chart.series.empty()) charts.push_back(std::move(chart));
  for (const auto& trigger : results.triggers()) {
    if (trigger.latency.count() == 0) continue;
    const Time least = trigger.latency.min();
    if (trigger.latency.max() > least || trigger.deadline.value_or(least) != least)
      charts.push_back(histogram(trigger));
  }
  return charts;
}

}  // namespace trigsim
