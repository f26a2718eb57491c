#include "sim/scan/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

// Nothing for a setting that is not a single number.
std::optional<Type> number_type(const Scenario& scenario, const std::string& key) {
  if (const Key* declared = find_key(scenario.schema(), key)) {
    return is_numeric(declared->type) ? std::optional(declared->type) : std::nullopt;
  }
  for (const auto& constant : scenario.constants()) {
    if (constant.name != key) continue;
    if (std::holds_alternative<std::int64_t>(constant.value)) return Type::integer;
    if (std::holds_alternative<double>(constant.value)) return Type::real;
  }
  return std::nullopt;
}

// A comma within parentheses, as in a mask's V(-1,0), is part of its value.
std::vector<std::string> items_of(const std::string& values) {
  std::vector<std::string> items;
  for (const auto& part : split(values, ',')) {
    const bool open = !items.empty() &&
                      std::ranges::count(items.back(), '(') > std::ranges::count(items.back(), ')');
    (open ? items.back().append(",") : items.emplace_back()) += part;
  }
  return items;
}

// A zero may lack its unit, so this takes the first that is written.
std::string unit_of(const std::vector<std::string>& values) {
  for (const auto& value : values) {
    double number = 0;
    const char* start = value.data() + (value.starts_with('+') ? 1 : 0);
    const auto unit = trimmed(std::from_chars(start, value.data() + value.size(), number).ptr);
    if (!unit.empty()) return std::string(unit);
  }
  return "";
}

std::vector<double> numbers_of(const std::vector<std::string>& values, Type type,
                               const std::string& place) {
  std::vector<double> numbers;
  numbers.reserve(values.size());
  for (const auto& value : values) numbers.push_back(parse_number(value, type, place));
  const double unit = parse_number("1" + unit_of(values), type, place);
  for (double& number : numbers) number /= unit;
  return numbers;
}

std::vector<std::string> expand_range(const std::string& range, Type type,
                                      const std::string& place) {
  const auto parts = split(range, ':');
  if (parts.size() != 3) throw InputError(place, range + " is not of the form FROM:TO:STEP");
  const auto numbers = numbers_of(parts, type, place);
  const double from = numbers[0];
  const double step = numbers[2];
  // 0.1:0.3:0.1 must reach 0.3, though in binary it falls just short.
  const double steps = std::floor((numbers[1] - from) / step + 1e-9);
  if (step == 0 || steps < 0) throw InputError(place, range + " never gets to its end");
  if (steps >= Grid::max_points) {
    throw InputError(place, fmt::format("a scan has at most {} points", Grid::max_points));
  }
  std::vector<std::string> values;
  const auto unit = unit_of(parts);
  for (int index = 0; index <= steps; ++index) {
    const double value = from + index * step;
    values.push_back(fmt::format("{:.{}g}{}", std::abs(value) < 1e-9 * std::abs(step) ? 0 : value,
                                 type == Type::integer ? 17 : 12, unit));
  }
  return values;
}

}  // namespace

void Grid::vary(const Scenario& base, const std::string& key, const std::string& values,
                const std::string& origin) {
  const auto place = fmt::format("{}: {}", origin, key);
  if (std::ranges::find(axes_, key, &GridAxis::key) != axes_.end()) {
    throw InputError(place, "is varied twice");
  }
  const auto type = number_type(base, key);
  GridAxis axis{.key = key, .written = values};
  for (const auto& item : items_of(values)) {
    const bool is_range = type && item.find(':') != std::string::npos;
    const auto expanded = is_range ? expand_range(item, *type, place) : std::vector{item};
    axis.values.insert(axis.values.end(), expanded.begin(), expanded.end());
    if (axis.values.size() * size_ > max_points) {
      throw InputError(place, fmt::format("a scan has at most {} points", max_points));
    }
  }
  if (axis.values.empty()) throw InputError(place, "has no values");

  Scenario trial = base;
  for (const auto& value : axis.values) trial.set(key, value, origin);
  if (type) {
    axis.numbers = numbers_of(axis.values, *type, place);
    axis.unit = unit_of(axis.values);
  }
  size_ *= static_cast<int>(axis.values.size());
  axes_.push_back(std::move(axis));
}

int Grid::index_on(std::size_t axis, int point) const {
  std::size_t rest = point;
  for (auto later = axis + 1; later < axes_.size(); ++later) rest /= axes_[later].values.size();
  return static_cast<int>(rest % axes_[axis].values.size());
}

const std::string& Grid::value_on(std::size_t axis, int point) const {
  return axes_[axis].values[index_on(axis, point)];
}

Scenario Grid::scenario_at(int point, Scenario base) const {
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    base.set(axes_[axis].key, value_on(axis, point), "--vary");
  }
  return base;
}

std::string Grid::describe(int point) const {
  std::string text;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    text += fmt::format("{}{}={}", axis == 0 ? "" : " ", axes_[axis].key, value_on(axis, point));
  }
  return text;
}

}  // namespace trigsim
