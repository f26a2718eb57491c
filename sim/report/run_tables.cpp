#include "sim/report/run_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace trigsim {
namespace {

constexpr int bar_cells = 39;

Table::Row with_latency(Table::Row row, const Distribution& latency) {
  for (const int percent : {0, 50, 99, 100}) {
    const auto value = percent == 0 ? latency.min() : latency.percentile(percent);
    row.push_back(latency.count() == 0 ? "-" : fmt::format("{:.2f}", in_microseconds(value)));
  }
  return row;
}

std::string percentage(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? "-" : fmt::format("{:.1f} %", 100.0 * part / whole);
}

// A stage on a scale that ends at the deadline. One that passes it ends in an arrow.
std::string bar(Time from, Time to, Time deadline) {
  const auto cell = [&](Time time) { return (time * bar_cells + deadline / 2) / deadline; };
  const auto last = to > from ? std::max(cell(to), cell(from) + 1) : 0;
  std::string text = "|";
  for (int index = 0; index < bar_cells; ++index) {
    text += index >= cell(from) && index < last ? '#' : ' ';
  }
  return text + (to > deadline ? "|>" : "|");
}

Table stage_table(const Results& results) {
  Table table{"Latency by stage (µs)", {"stage", "min", "p50", "p99", "max"}};
  const auto deadline = results.deadline();
  if (deadline) {
    const auto label = fmt::format("deadline {:g} µs", in_microseconds(*deadline));
    table.margin.push_back(fmt::format("0{:>{}}", label, bar_cells + 1));
  }
  Time start{};
  for (const auto& [name, latency] : results.stages()) {
    if (latency.count() == 0) continue;
    table.rows.push_back(with_latency({name}, latency));
    if (deadline) table.margin.push_back(bar(start, start + latency.mean(), *deadline));
    start += latency.mean();
  }
  return table;
}

std::string verdict(const TriggerResult& trigger) {
  if (!trigger.deadline || trigger.latency.count() == 0) return "";
  const double deadline = in_microseconds(*trigger.deadline);
  return trigger.late == 0 ? fmt::format("meets {:g} µs", deadline)
                           : fmt::format("{} MISS {:g} µs", trigger.late, deadline);
}

Table trigger_table(const Results& results) {
  Table table{"Latency from the crossing (µs)",
              {"trigger", "events", "accepted", "min", "p50", "p99", "max",
               results.deadline() ? "deadline" : ""}};
  for (const auto& trigger : results.triggers()) {
    table.rows.push_back(with_latency(
        {trigger.name, fmt::to_string(trigger.events), fmt::to_string(trigger.accepted)},
        trigger.latency));
    table.rows.back().push_back(verdict(trigger));
  }
  return table;
}

template <class Item, class Work>
void keep_busiest(std::vector<Item>& items, std::size_t most, Work work, std::string& title) {
  if (items.size() <= most) return;
  title += fmt::format(" (the busiest {} of {})", most, items.size());
  std::ranges::sort(items, {}, [&](const Item& item) {
    return std::pair(-std::invoke(work, item), std::string_view(item.name));
  });
  items.resize(most);
}

Table link_table(std::vector<LinkResult> links, Time simulated, std::size_t most) {
  Table table{"Link bandwidth", {"link", "bytes", "mean KB/s"}};
  keep_busiest(links, most, &LinkResult::bytes, table.title);
  for (const auto& link : links) {
    const double rate = link.bytes == 0 ? 0 : link.bytes / in_seconds(simulated) / 1e3;
    table.rows.push_back({link.name, fmt::to_string(link.bytes), fmt::format("{:.1f}", rate)});
  }
  return table;
}

Table node_table(std::vector<NodeResult> nodes, std::size_t most) {
  Table table{"Processor load", {"node", "load", "cycles", "instructions"}};
  const auto busy = [](const NodeResult& node) { return node.cycles - node.idle_cycles; };
  keep_busiest(nodes, most, busy, table.title);
  for (const auto& node : nodes) {
    table.rows.push_back({node.name, percentage(busy(node), node.cycles),
                          fmt::to_string(node.cycles), fmt::to_string(node.instructions)});
  }
  return table;
}

struct ShortText {
  std::string operator()(double real) const {
    return fmt::format("{:.{}g}", real, std::abs(real) < 1e6 ? 6 : 10);
  }

  template <class Item>
  std::string operator()(const std::vector<Item>& items) const {
    std::string text;
    for (const Item item : items) {
      if (text.size() > 48) return text + fmt::format(" ... ({} in all)", items.size());
      text += (text.empty() ? "" : " ") + (*this)(item);
    }
    return text;
  }

  std::string operator()(const auto& other) const { return fmt::to_string(other); }
};

Table value_table(const Results& results) {
  Table table{"Results", {"key", "value"}};
  for (const auto& [key, value] : results.values()) {
    // Of the many counters, only those that counted something are worth a line.
    if (!key.starts_with("results.") && value == Results::Value(std::int64_t{0})) continue;
    table.rows.push_back({key, std::visit(ShortText(), value)});
  }
  return table;
}

}  // namespace

std::vector<Table> run_tables(const Results& results, Time simulated, std::size_t most) {
  std::vector tables{stage_table(results), trigger_table(results),
                     link_table(results.links, simulated, most), node_table(results.nodes, most),
                     value_table(results)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace trigsim
