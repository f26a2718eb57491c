#include "sim/report/load_charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

namespace trigsim {
namespace {

constexpr std::size_t most_bars = 12;

struct Bar {
  std::string name;
  double length;
};

Chart bar_chart(std::string title, std::string label, std::vector<Bar> bars) {
  Chart chart{.title = std::move(title),
              .caption = "Means over the whole run, booting included.",
              .style = Chart::Style::timeline,
              .x = {std::move(label)},
              .series = {{}}};
  if (bars.size() > most_bars) {
    chart.caption += fmt::format(" These are the busiest {} of {}.", most_bars, bars.size());
    std::ranges::sort(bars, {}, [](const Bar& bar) { return std::pair(-bar.length, bar.name); });
    bars.resize(most_bars);
  }
  for (const auto& [name, length] : bars) {
    chart.categories.push_back(name);
    chart.series.front().y.push_back(length);
  }
  return chart;
}

}  // namespace

std::vector<Chart> load_charts(const Results& results, Time simulated) {
  std::vector<Bar> nodes;
  for (const NodeResult& node : results.nodes) {
    if (node.cycles == 0) continue;
    nodes.push_back({node.name, 100.0 * (node.cycles - node.idle_cycles) / node.cycles});
  }
  std::vector<Bar> links;
  for (const LinkResult& link : results.links) {
    if (simulated > 0s) links.push_back({link.name, link.bytes / in_seconds(simulated) / 1e3});
  }
  std::vector<Chart> charts;
  if (nodes.size() > 1) charts.push_back(bar_chart("Node load", "busy cycles (%)", nodes));
  if (links.size() > 1) charts.push_back(bar_chart("Link load", "KB/s, both directions", links));
  return charts;
}

}  // namespace trigsim
