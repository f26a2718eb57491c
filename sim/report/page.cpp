#include "sim/report/page.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cmath>
#include <page_parts.hpp>

namespace trigsim {
namespace {

namespace json = boost::json;

json::value to_json(const std::string& text) { return json::string(text); }

// Whole numbers are the shorter for being integers, and JSON has none that is not finite.
json::value to_json(double real) {
  if (!std::isfinite(real)) return nullptr;
  if (real == std::round(real) && std::abs(real) < 1e15) return static_cast<std::int64_t>(real);
  return real;
}

template <class Item>
json::value to_json(const std::vector<Item>& items);

json::value to_json(const Chart::Axis& axis) {
  return json::object{{"label", axis.label}, {"logarithmic", axis.logarithmic}};
}

json::value to_json(const Chart::Series& series) {
  return json::object{{"name", series.name},
                      {"x", to_json(series.x)},
                      {"y", to_json(series.y)},
                      {"low", to_json(series.low)},
                      {"high", to_json(series.high)}};
}

json::value to_json(const Chart& chart) {
  constexpr std::array styles{"line", "points", "bars", "timeline"};
  return json::object{{"title", chart.title},
                      {"caption", chart.caption},
                      {"style", styles.at(static_cast<int>(chart.style))},
                      {"x", to_json(chart.x)},
                      {"y", to_json(chart.y)},
                      {"series", to_json(chart.series)},
                      {"categories", to_json(chart.categories)},
                      {"x_limit", to_json(chart.x_limit.value_or(NAN))}};
}

json::value to_json(const Picture::Line& line) {
  json::value fields =
      to_json(std::vector{line.x1, line.y1, line.x2, line.y2, 1.0 * line.colour, line.opacity});
  if (!line.label.empty()) fields.as_array().push_back(to_json(line.label));
  return fields;
}

json::value to_json(const Picture::Dot& dot) {
  return json::array{to_json(dot.x), to_json(dot.y), dot.colour, dot.label, dot.cross};
}

json::value to_json(const Picture::Tick& tick) { return json::array{to_json(tick.at), tick.label}; }

json::value to_json(const Picture::Meaning& meaning) {
  return json::array{meaning.colour, meaning.text};
}

json::value to_json(const Recipe& recipe) {
  return json::object{{"purpose", recipe.purpose}, {"command", recipe.command}};
}

json::value to_json(const Picture& picture) {
  const json::object cells{{"columns", picture.cells.columns},
                           {"values", to_json(picture.cells.values)},
                           {"labels", picture.cells.labels}};
  return json::object{{"title", picture.title},
                      {"caption", picture.caption},
                      {"cells", cells},
                      {"lines", to_json(picture.lines)},
                      {"dots", to_json(picture.dots)},
                      {"x_ticks", to_json(picture.x_ticks)},
                      {"y_ticks", to_json(picture.y_ticks)},
                      {"legend", to_json(picture.legend)},
                      {"stretch", picture.stretch},
                      {"tab", picture.tab},
                      {"open", picture.open}};
}

json::value to_json(const Table& table) {
  return json::object{
      {"title", table.title}, {"header", to_json(table.header)}, {"rows", to_json(table.rows)}};
}

template <class Item>
json::value to_json(const std::vector<Item>& items) {
  json::array array;
  for (const auto& item : items) array.push_back(to_json(item));
  return array;
}

}  // namespace

Recipe slowest_event_recipe(std::int64_t event, double microseconds, const std::string& options) {
  return {fmt::format("The slowest event was number {}, at {:.2f} µs. To trace just that one, run "
                      "this in the report's folder:",
                      event, microseconds),
          fmt::format("trigsim run scenario.toml{} --trace-event {}", options, event)};
}

std::string page_html(const Page& page) {
  const json::object data{{"title", page.title},
                          {"problems", to_json(page.problems)},
                          {"paragraphs", to_json(page.paragraphs)},
                          {"recipes", to_json(page.recipes)},
                          {"charts", to_json(page.charts)},
                          {"pictures", to_json(page.pictures)},
                          {"tables", to_json(page.tables)},
                          {"settings", page.settings}};
  // With no < in it, nothing in the data can end its element.
  std::string safe;
  for (const char letter : serialize(data)) {
    safe += letter == '<' ? "\\u003c" : std::string_view(&letter, 1);
  }
  return fmt::format(
      "{}<script id=\"data\" type=\"application/json\">{}</script>\n"
      "<script>{}</script>\n<script>{}</script>\n</html>\n",
      page_parts::markup, safe, page.charts.empty() ? "" : page_parts::chart_js,
      page_parts::script);
}

}  // namespace trigsim
