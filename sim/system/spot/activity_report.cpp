#include "sim/system/spot/activity_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace trigsim::spot {
namespace {

void report_times(const Activity& activity, const Switchboard& wiring, std::int64_t updates,
                  Results& results) {
  const auto each_update = [&](Time time) {
    return in_nanoseconds(time) / std::max<std::int64_t>(updates, 1);
  };
  Chart chart{.title = updates > 0 ? "Time of an update" : "Time of the whole run",
              .caption =
                  "Communicating: the processor is idle while one of its links moves data. "
                  "Waiting: it is idle, and none does.",
              .style = Chart::Style::timeline,
              .x = {"µs"},
              .series = {{"computing"}, {"communicating"}, {"waiting"}}};
  std::array<Time, 3> of_workers{};
  // Without boards, the master is the one worker.
  const int first_worker = std::min(wiring.workers, 1);
  for (int node = 0; node < std::ssize(wiring.nodes); ++node) {
    const auto [computing, communicating] = activity.nodes[node];
    const std::array parts{computing, communicating, activity.elapsed - computing - communicating};
    chart.categories.push_back(wiring.nodes[node].name);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      chart.series[part].y.push_back(each_update(parts[part]) / 1e3);
      if (node >= first_worker && node <= wiring.workers) of_workers[part] += parts[part];
    }
  }
  if (updates > 0) results.set("results.update_ns", each_update(activity.elapsed));
  for (std::size_t part = 0; part < of_workers.size() && updates > 0; ++part) {
    results.set(fmt::format("results.{}_ns", chart.series[part].name),
                each_update(of_workers[part]) / std::max(wiring.workers, 1));
  }
  results.set("results.updates", updates);
  results.charts.push_back(std::move(chart));
}

void report_links(const Activity& activity, const Switchboard& wiring, Results& results) {
  const double seconds = in_seconds(activity.elapsed);
  const auto load = [&](const Activity::Channel& channel) {
    return in_seconds(channel.moving) / seconds;
  };
  double highest_load = 0;
  CsvWriter table = results.table("links.csv");
  table.row({"from", "from_link", "to", "to_link", "bytes", "bytes_per_second", "load"});
  for (std::size_t at = 0; at < activity.channels.size(); ++at) {
    const Wire& wire = wiring.wires[at / 2];
    const auto [from, to] = at % 2 == 0 ? std::pair(wire.a, wire.b) : std::pair(wire.b, wire.a);
    const Activity::Channel& channel = activity.channels[at];
    table.row({wiring.nodes[from.unit].name, std::int64_t{from.link}, wiring.nodes[to.unit].name,
               std::int64_t{to.link}, channel.bytes, channel.bytes / seconds, load(channel)});
    highest_load = std::max(highest_load, load(channel));
  }
  results.set("results.highest_link_load", highest_load);

  Picture drawing{.title = "Links",
                  .caption =
                      "Each wire has its KB/s, both ways together, and the share of the "
                      "time for which its busier direction moves data. Darker is busier."};
  for (std::size_t at = 0; at < wiring.wires.size(); ++at) {
    const auto& a = wiring.nodes[wiring.wires[at].a.unit];
    const auto& b = wiring.nodes[wiring.wires[at].b.unit];
    const auto& there = activity.channels[2 * at];
    const auto& back = activity.channels[2 * at + 1];
    const double busier = std::max(load(there), load(back));
    const double rate = (there.bytes + back.bytes) / seconds / 1e3;
    const double darkness = busier == 0 ? 0 : busier / highest_load;
    drawing.lines.push_back({a.x, a.y, b.x, b.y, 1, 0.15 + 0.85 * darkness,
                             fmt::format("{:.{}f} | {:.{}f}%", rate, rate < 10 ? 1 : 0,
                                         100 * busier, busier < 0.01 ? 2 : 0)});
  }
  for (const auto& [name, x, y] : wiring.nodes) drawing.dots.push_back({x, y, 2, name});
  results.pictures.push_back(std::move(drawing));
}

}  // namespace

void report_activity(const Activity& activity, const Switchboard& wiring, std::int64_t updates,
                     Results& results) {
  if (activity.elapsed == Time::zero()) return;
  report_times(activity, wiring, updates, results);
  report_links(activity, wiring, results);
}

}  // namespace trigsim::spot
