#include "sim/cli/run_report.hpp"

#include <fmt/format.h>

#include "sim/report/expectations.hpp"
#include "sim/report/latency_charts.hpp"
#include "sim/report/load_charts.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/report/summary.hpp"
#include "sim/scenario/quantity.hpp"

namespace trigsim {
namespace {

constexpr std::size_t rows_on_terminal = 12;
constexpr std::size_t rows_on_page = 256;

}  // namespace

RunReport::RunReport(const Scenario& scenario, const Results& results, const RunEnd& end)
    : scenario_(scenario),
      results_(results),
      end_(end),
      summary_json_(trigsim::summary_json(results, end.outcome, end.time)) {
  if (end.outcome.ending != Ending::finished) {
    problems_ = {fmt::format("{} at {}: {}", name_of(end.outcome.ending),
                             format_number(in_seconds(end.time), Type::time), end.outcome.reason)};
  } else if (!scenario.expectations().empty()) {
    problems_ =
        failed_expectations(scenario.expectations(), parse_summary(summary_json_, "summary.json"));
  }
}

std::string RunReport::terminal_text() const {
  auto text = fmt::format("{}: {}\n", title(), headline());
  for (const auto& table : run_tables(results_, end_.time, rows_on_terminal)) {
    text += '\n' + trigsim::terminal_text(table);
  }
  text += '\n';
  for (const auto& note : notes()) text += note + '\n';
  return printable(text);
}

Page RunReport::page(const std::string& settings) const {
  Page page{.title = title(),
            .problems = problems_,
            .paragraphs = scenario_.texts("description"),
            .charts = latency_charts(results_),
            .pictures = results_.pictures,
            .tables = run_tables(results_, end_.time, rows_on_page),
            .settings = settings};
  for (auto& chart : load_charts(results_, end_.time)) page.charts.push_back(std::move(chart));
  page.charts.insert(page.charts.end(), results_.charts.begin(), results_.charts.end());
  page.paragraphs.push_back(headline());
  for (const auto& note : notes()) page.paragraphs.push_back(note);
  if (const auto& slowest = results_.slowest()) {
    page.recipes.push_back(slowest_event_recipe(slowest->event, in_microseconds(slowest->latency)));
  }
  return page;
}

std::string RunReport::title() const {
  return scenario_.has("name") ? scenario_.text("name") : "run";
}

std::string RunReport::headline() const {
  std::vector<std::string> parts;
  if (end_.time > 0s)
    parts.push_back(fmt::format("{:.3f} ms simulated", 1e3 * in_seconds(end_.time)));
  parts.push_back(fmt::format("seed {}", scenario_.seed()));
  if (end_.outcome.ending != Ending::finished) parts.emplace_back("PARTIAL RESULTS");
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> RunReport::notes() const {
  auto notes = results_.notes;
  if (const auto count = scenario_.expectations().size();
      count > 0 && end_.outcome.ending == Ending::finished) {
    notes.push_back(fmt::format("Expectations met: {} of {}", count - problems_.size(), count));
  }
  return notes;
}

}  // namespace trigsim
