#include "sim/scenario/writer.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <map>
#include <sstream>

#include "sim/scenario/quantity.hpp"
#include "sim/scenario/value.hpp"

namespace trigsim {
namespace {

std::string literal(const std::string& text) {
  const toml::value<std::string> value(text);
  std::ostringstream stream;
  stream << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return stream.str();
}

std::string literal(bool flag) { return fmt::to_string(flag); }
std::string literal(std::int64_t integer) { return fmt::to_string(integer); }

std::string literal(double real) {
  const auto text = fmt::to_string(real);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

template <class Item>
std::string array_of(const std::vector<Item>& items) {
  std::string text = fmt::format("[{}]", fmt::join(items, ", "));
  return text.size() <= 80 ? text : fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "));
}

std::string literal(const std::vector<std::int64_t>& integers) { return array_of(integers); }

std::string literal(const Key& key, const std::string& item, const MovedInputs& moved) {
  if (key.type == Type::flag) return item;
  if (key.type == Type::integer) return literal(parse_integer(item, key.name));
  if (key.type == Type::real) return literal(parse_number(item, key.type, key.name));
  const auto copy = moved.find(item);
  return literal(copy == moved.end() || key.type == Type::text ? item : copy->second);
}

std::string literal(const UserConstant& constant) {
  return std::visit([](const auto& value) { return literal(value); }, constant.value);
}

std::string literal(const Expectation& expectation) {
  std::vector<std::string> limits;
  if (expectation.min) limits.push_back("min = " + literal(*expectation.min));
  if (expectation.max) limits.push_back("max = " + literal(*expectation.max));
  return fmt::format("{{ {} }}", fmt::join(limits, ", "));
}

}  // namespace

std::string scenario_toml(const Scenario& scenario, const MovedInputs& moved) {
  std::map<std::string, std::string> tables{{"", "format = 1\n"}};
  const auto add = [&](const std::string& key, const std::string& value) {
    const auto dot = key.rfind('.');
    tables[dot == std::string::npos ? "" : key.substr(0, dot)] +=
        fmt::format("{} = {}\n", key.substr(dot + 1), value);
  };
  for (const auto& [name, setting] : scenario.settings()) {
    const Key& key = *find_key(scenario.schema(), name);
    std::vector<std::string> items;
    items.reserve(setting.items.size());
    for (const auto& item : setting.items) items.push_back(literal(key, item, moved));
    add(name, key.list ? array_of(items) : items.front());
  }
  for (const auto& constant : scenario.constants()) add(constant.name, literal(constant));
  for (const auto& expectation : scenario.expectations()) {
    tables["expect"] += fmt::format("{} = {}\n", literal(expectation.key), literal(expectation));
  }
  std::string text;
  for (const auto& [table, lines] : tables) {
    text += table.empty() ? lines : fmt::format("\n[{}]\n{}", table, lines);
  }
  return text;
}

std::string settings_help(const Scenario& scenario) {
  std::string text;
  for (const auto& key : scenario.schema()) {
    const auto setting = scenario.settings().find(key.name);
    text += "  " + key.name;
    if (setting != scenario.settings().end()) {
      text += fmt::format(" = {}", fmt::join(setting->second.items, ","));
    }
    text += fmt::format("\n      {} ({})\n", key.help, describe_values(key));
  }
  for (const auto& constant : scenario.constants()) {
    text += fmt::format("  {} = {}\n      Constant for the firmware\n", constant.name,
                        literal(constant));
  }
  return text;
}

std::string settings_table(const Schema& schema) {
  std::string text = "| Key | Values | Default | Meaning |\n|---|---|---|---|\n";
  for (const auto& key : schema) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", key.name, describe_values(key),
                        key.fallback.empty() ? "" : '`' + key.fallback + '`', key.help);
  }
  return text;
}

}  // namespace trigsim
