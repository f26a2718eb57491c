#include "sim/system/debug/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace trigsim {
namespace {

using Line = NodeProfile::Line;

std::string share(std::int64_t cycles, const NodeProfile& profile) {
  const auto all = static_cast<double>(std::max<std::int64_t>(profile.cycles, 1));
  return fmt::format("{:.1f}%", 100 * static_cast<double>(cycles) / all);
}

void add_to(Line& sum, const Line& line) {
  sum.cycles += line.cycles;
  sum.instructions += line.instructions;
}

Table routine_table(const NodeProfile& profile, std::size_t rows) {
  std::map<std::string, Line> sums;
  for (const Line& line : profile.lines) {
    add_to(sums.try_emplace(line.routine, Line{line.routine}).first->second, line);
  }
  std::vector<Line> routines;
  routines.reserve(sums.size());
  for (const auto& entry : sums) routines.push_back(entry.second);
  std::ranges::sort(routines, {}, &Line::rank);
  if (routines.size() > rows) {
    Line rest{fmt::format("({} others)", routines.size() - rows + 1)};
    for (; routines.size() >= rows; routines.pop_back()) add_to(rest, routines.back());
    routines.push_back(rest);
  }
  Table table{fmt::format("{}: {} cycles", profile.node, profile.cycles),
              {"PROC", "cycles", "share", "instructions"}};
  for (const Line& routine : routines) {
    table.rows.push_back({routine.routine, std::to_string(routine.cycles),
                          share(routine.cycles, profile), std::to_string(routine.instructions)});
  }
  return table;
}

Table line_table(const NodeProfile& profile, std::size_t rows) {
  Table table{.title = profile.node + ": busiest lines",
              .header = {"line", "cycles", "share"},
              .margin = {""}};
  for (const Line& line : profile.lines) {
    if (line.place.empty() || table.rows.size() == rows) continue;
    table.rows.push_back({line.place, std::to_string(line.cycles), share(line.cycles, profile)});
    table.margin.push_back(line.source);
  }
  return table;
}

Table wait_table(const NodeProfile& profile, std::size_t rows) {
  Table table{.title = profile.node + ": longest blocked",
              .header = {"channel", "in", "waits", "cycles", "share"},
              .margin = {""}};
  for (const NodeProfile::Wait& wait : profile.waits) {
    if (table.rows.size() == rows) break;
    table.rows.push_back({wait.channel, wait.kind, std::to_string(wait.count),
                          std::to_string(wait.cycles), share(wait.cycles, profile)});
    table.margin.push_back(wait.link);
  }
  return table;
}

}  // namespace

std::vector<Table> profile_tables(std::span<const NodeProfile> profiles, std::size_t nodes,
                                  std::size_t rows) {
  std::vector<const NodeProfile*> shown;
  for (const NodeProfile& profile : profiles) shown.push_back(&profile);
  std::ranges::sort(shown, {}, [](const NodeProfile* profile) {
    return std::pair(profile->idle_cycles - profile->cycles, profile);
  });
  shown.resize(std::min(shown.size(), nodes));
  std::ranges::sort(shown);

  std::vector<Table> tables;
  for (const NodeProfile* profile : shown) {
    for (const auto make : {routine_table, line_table, wait_table}) {
      if (Table table = make(*profile, rows); !table.rows.empty()) tables.push_back(table);
    }
  }
  return tables;
}

void write_profile(std::span<const NodeProfile> profiles, CsvWriter lines, CsvWriter waits) {
  lines.row({"node", "proc", "line", "cycles", "instructions", "source"});
  waits.row({"node", "channel", "link", "in", "waits", "cycles"});
  for (const NodeProfile& profile : profiles) {
    for (const Line& line : profile.lines) {
      lines.row(
          {profile.node, line.routine, line.place, line.cycles, line.instructions, line.source});
    }
    for (const NodeProfile::Wait& wait : profile.waits) {
      waits.row({profile.node, wait.channel, wait.link, wait.kind, wait.count, wait.cycles});
    }
  }
}

}  // namespace trigsim
