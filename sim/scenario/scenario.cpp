#include "sim/scenario/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <utility>

#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/scenario/value.hpp"

namespace trigsim {
namespace {

// A constant keeps the type that its scenario gave it.
struct Reassign {
  std::string_view text;
  std::string place;

  void operator()(bool& value) const { value = parse_flag(text, place); }
  void operator()(std::int64_t& value) const { value = parse_integer(text, place); }
  void operator()(double& value) const { value = parse_number(text, Type::real, place); }
  void operator()(std::string& value) const { value = text; }
  void operator()(std::vector<std::int64_t>& values) const {
    values.clear();
    for (const auto& item : split(text, ',')) values.push_back(parse_integer(item, place));
  }
};

std::vector<std::string> items_of(const Key& key, std::string_view text) {
  return key.list ? split(text, ',') : std::vector{std::string(text)};
}

}  // namespace

Scenario::Scenario(const Schema& schema, const std::filesystem::path& folder)
    : schema_(join({common_settings(), schema})) {
  for (const auto& key : schema_) {
    if (key.fallback.empty() || find_key(schema_, key.name) == nullptr) continue;
    set_items(key.name, items_of(key, key.fallback), "", folder);
  }
}

void Scenario::set(std::string_view key, std::string_view text, const std::string& place) {
  const auto constant = std::ranges::find(constants_, key, &UserConstant::name);
  if (constant == constants_.end()) {
    set_items(key, items_of(known(key, place), text), place);
    return;
  }
  std::visit(Reassign{text, fmt::format("{}: {}", place, key)}, constant->value);
  constant->place = place;
}

void Scenario::set_items(std::string_view key, std::vector<std::string> items,
                         const std::string& place, const std::filesystem::path& folder) {
  const Key& declaration = known(key, place);
  const auto where = place.empty() ? std::string(key) : fmt::format("{}: {}", place, key);
  if (!declaration.list && items.size() != 1) throw InputError(where, "takes one value");
  for (auto& item : items) item = checked_value(declaration, item, where, folder);
  settings_[std::string(key)] = {std::move(items), place};
}

void Scenario::define(UserConstant constant) { constants_.push_back(std::move(constant)); }

void Scenario::expect(Expectation expectation) { expectations_.push_back(std::move(expectation)); }

bool Scenario::has(std::string_view key) const { return !texts(key).empty(); }

bool Scenario::given(std::string_view key) const {
  return has(key) && !settings_.find(key)->second.place.empty();
}

bool Scenario::flag(std::string_view key) const { return parse_flag(text(key), place(key)); }

std::int64_t Scenario::integer(std::string_view key) const {
  if (declared(key).type == Type::integer) return parse_integer(text(key), place(key));
  return std::llround(real(key));
}

double Scenario::real(std::string_view key) const {
  return parse_number(text(key), declared(key).type, place(key));
}

Time Scenario::time(std::string_view key) const { return parse_time(text(key), place(key)); }

Frequency Scenario::frequency(std::string_view key) const { return {integer(key)}; }

const std::string& Scenario::text(std::string_view key) const {
  if (!has(key)) throw error(key, "needs a value");
  return settings_.find(key)->second.items.front();
}

std::filesystem::path Scenario::file(std::string_view key) const { return text(key); }

std::uint64_t Scenario::seed() const { return integer("seed"); }

std::vector<std::string> Scenario::texts(std::string_view key) const {
  declared(key);
  const auto setting = settings_.find(key);
  return setting == settings_.end() ? std::vector<std::string>() : setting->second.items;
}

std::vector<double> Scenario::reals(std::string_view key) const {
  std::vector<double> values;
  for (const auto& item : texts(key)) {
    values.push_back(parse_number(item, declared(key).type, place(key)));
  }
  return values;
}

std::vector<std::filesystem::path> Scenario::files(std::string_view key) const {
  const auto names = texts(key);
  return {names.begin(), names.end()};
}

std::vector<int> Scenario::indices(std::string_view prefix) const {
  const auto start = std::string(prefix) + '.';
  std::set<int> found;
  for (const auto& [key, setting] : settings_) {
    if (key.starts_with(start) && std::isdigit(key[start.size()]) != 0) {
      found.insert(std::stoi(key.substr(start.size())));
    }
  }
  return {found.begin(), found.end()};
}

std::string Scenario::place(std::string_view key) const {
  auto setting = settings_.find(key);
  if (setting == settings_.end()) {
    // A missing key belongs beside the others of its table.
    const auto table = key.substr(0, key.rfind('.') + 1);
    setting = std::ranges::find_if(settings_, [&](const auto& other) {
      return other.first.starts_with(table) && !other.second.place.empty();
    });
  }
  if (setting == settings_.end() || setting->second.place.empty()) return std::string(key);
  return fmt::format("{}: {}", setting->second.place, key);
}

InputError Scenario::error(std::string_view key, const std::string& cause) const {
  return {place(key), cause};
}

const Key& Scenario::declared(std::string_view key) const {
  if (const Key* declaration = find_key(schema_, key)) return *declaration;
  throw std::logic_error(fmt::format("the setting {} is not in the schema", key));
}

const Key& Scenario::known(std::string_view key, const std::string& place) const {
  if (const Key* declaration = find_key(schema_, key)) return *declaration;
  std::vector<std::string> names;
  std::string hint = "; `trigsim run SCENARIO --help` lists the settings";
  const auto last_part = '.' + std::string(key.substr(key.rfind('.') + 1));
  for (const auto& other : schema_) {
    names.push_back(other.name);
    // The right name under the wrong heading.
    if (('.' + other.name).ends_with(last_part)) hint = "; did you mean " + other.name + "?";
  }
  for (const auto& constant : constants_) names.push_back(constant.name);
  throw InputError(place, fmt::format("unknown setting {}{}", key, suggestion(key, names, hint)));
}

}  // namespace trigsim
