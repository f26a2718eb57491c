#include "sim/scan/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/files/output_file.hpp"
#include "sim/report/expectations.hpp"
#include "sim/scan/interval.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

bool is_in_array(const std::string& key) {
  return std::ranges::any_of(split(key, '.'), [](const std::string& part) {
    return part.find_first_not_of("0123456789") == std::string::npos;
  });
}

void add_fraction(const std::string& trigger, const Summary& summary, Summary& figures) {
  const auto* events = find_entry(summary, trigger + ".events");
  if (events == nullptr || events->number.value_or(0) == 0) return;
  const double accepted = figures.back().number.value_or(0);
  const auto [low, high] = clopper_pearson(static_cast<std::int64_t>(accepted),
                                           static_cast<std::int64_t>(*events->number));
  const auto add = [&](const char* name, double value) {
    figures.push_back({trigger + name, fmt::format("{:.6g}", value), value});
  };
  add(".fraction", accepted / *events->number);
  add(".fraction_low", low);
  add(".fraction_high", high);
}

std::string text_of(const Summary& summary, std::string_view key) {
  const auto* entry = find_entry(summary, key);
  return entry == nullptr ? "" : entry->text;
}

}  // namespace

std::filesystem::path point_folder(const std::filesystem::path& scan, int point) {
  return scan / "points" / fmt::format("{:04}", point + 1);
}

double number_of(const PointResult& point, const std::string& key) {
  const auto* figure = find_entry(point.figures, key);
  return figure == nullptr ? NAN : figure->number.value_or(NAN);
}

PointResult read_point(const std::filesystem::path& scan, int point,
                       const std::vector<Expectation>& expectations) {
  const auto file = point_folder(scan, point) / "summary.json";
  const auto summary = parse_summary(read_file(file), file);
  PointResult result;
  for (const auto& entry : summary) {
    const auto& key = entry.key;
    if (key == "format" || key == "partial" || key == "reason" || is_in_array(key)) continue;
    if (key.starts_with("ignored.")) {
      result.ignored.push_back(entry.text);
      continue;
    }
    result.figures.push_back(entry);
    if (key.starts_with("triggers.") && key.ends_with(".accepted")) {
      add_fraction(key.substr(0, key.rfind('.')), summary, result.figures);
    }
  }

  const auto status = text_of(summary, "status");
  for (const auto ending : {Ending::deadlock, Ending::error_halt, Ending::time_limit}) {
    if (status == name_of(ending)) result.ending = ending;
  }
  result.problems = result.ending == Ending::finished
                        ? failed_expectations(expectations, summary)
                        : std::vector{status + ": " + text_of(summary, "reason")};
  if (!expectations.empty()) {
    result.figures.push_back({"expectations_met", fmt::to_string(result.problems.empty())});
  }
  return result;
}

void add_speed_ups(std::vector<PointResult>& points) {
  const auto update_time = [](const PointResult& point) {
    const auto* figure = find_entry(point.figures, "results.update_ns");
    return figure == nullptr ? 0 : figure->number.value_or(0);
  };
  for (auto& point : points) {
    if (update_time(points.front()) <= 0 || update_time(point) <= 0) continue;
    const double ratio = update_time(points.front()) / update_time(point);
    const auto first_result = std::ranges::find_if(
        point.figures, [](const auto& figure) { return figure.key.starts_with("results."); });
    point.figures.insert(first_result, {"results.speed_up", fmt::format("{:.6g}", ratio), ratio});
  }
}

std::vector<std::string> figure_keys(const std::vector<PointResult>& points) {
  std::vector<std::string> keys;
  std::set<std::string_view> seen;
  for (const auto& point : points) {
    for (const auto& figure : point.figures) {
      if (seen.insert(figure.key).second) keys.push_back(figure.key);
    }
  }
  return keys;
}

std::string scan_csv(const Grid& grid, const std::vector<PointResult>& points) {
  std::string text;
  CsvWriter csv([&](std::string_view line) { text += line; });
  const auto keys = figure_keys(points);
  std::vector<CsvWriter::Cell> cells{"point"};
  for (const auto& axis : grid.axes()) cells.emplace_back(axis.key);
  cells.insert(cells.end(), keys.begin(), keys.end());
  csv.row(cells);

  for (int point = 0; point < grid.size(); ++point) {
    cells = {std::int64_t{point + 1}};
    for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
      cells.emplace_back(grid.value_on(axis, point));
    }
    for (const auto& key : keys) {
      const auto* figure = find_entry(points[point].figures, key);
      cells.push_back(figure == nullptr ? CsvWriter::Cell() : figure->text);
    }
    csv.row(cells);
  }
  return text;
}

}  // namespace trigsim
