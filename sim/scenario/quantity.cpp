#include "sim/scenario/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <vector>

#include "models/base/input_error.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

// Wide enough that any time in picoseconds, and any 64-bit integer, is exact.
using Exact = long double;

struct Unit {
  std::string_view name;
  Exact factor;
};

struct Dimension {
  std::string_view name;
  std::vector<Unit> units;  // ascending
};

const Dimension& dimension(Type type) {
  constexpr Exact degree = std::numbers::pi_v<Exact> / 180;
  // In the order of Type.
  static const std::vector<Dimension> all = {
      {"flag"},
      {"integer"},
      {"number"},
      {"text"},
      {"file"},
      {"firmware"},
      {"time", {{"ps", 1e-12L}, {"ns", 1e-9L}, {"us", 1e-6L}, {"ms", 1e-3L}, {"s", 1}}},
      {"frequency", {{"Hz", 1}, {"kHz", 1e3L}, {"MHz", 1e6L}, {"GHz", 1e9L}}},
      {"size", {{"B", 1}, {"KiB", 0x1p10L}, {"MiB", 0x1p20L}, {"GiB", 0x1p30L}}},
      {"bit rate", {{"bit/s", 1}, {"kbit/s", 1e3L}, {"Mbit/s", 1e6L}}},
      {"energy", {{"keV", 1e-6L}, {"MeV", 1e-3L}, {"GeV", 1}, {"TeV", 1e3L}}},
      {"length", {{"um", 1e-4L}, {"mm", 0.1L}, {"cm", 1}, {"m", 100}}},
      {"speed", {{"cm/s", 1}, {"m/s", 100}, {"mm/us", 1e5L}, {"cm/us", 1e6L}}},
      {"angle", {{"mrad", 1e-3L}, {"deg", degree}, {"rad", 1}}},
      {"field", {{"mT", 1e-3L}, {"T", 1}}},
      {"voltage", {{"nV", 1e-9L}, {"uV", 1e-6L}, {"mV", 1e-3L}, {"V", 1}}},
      {"slew rate", {{"V/s", 1}, {"V/ms", 1e3L}, {"V/us", 1e6L}, {"V/ns", 1e9L}}},
      {"resistance", {{"mohm", 1e-3L}, {"ohm", 1}, {"kohm", 1e3L}, {"Mohm", 1e6L}, {"Gohm", 1e9L}}},
      {"capacitance", {{"fF", 1e-15L}, {"pF", 1e-12L}, {"nF", 1e-9L}, {"uF", 1e-6L}, {"F", 1}}},
  };
  return all.at(static_cast<std::size_t>(type));
}

std::string plain_spelling(std::string_view unit) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> spellings{{
      {"\u00B5", "u"},
      {"\u03BC", "u"},
      {"\u03A9", "ohm"},
      {"\u2126", "ohm"},
      {"\u00B0", "deg"},
      {"bps", "bit/s"},
      {"eV/c", "eV"},
  }};
  std::string plain(unit);
  for (const auto& [other, ours] : spellings) {
    if (const auto at = plain.find(other); at != std::string::npos) {
      plain.replace(at, other.size(), ours);
    }
  }
  return plain;
}

// Letter case matters only where it tells two units apart.
const Unit* find_unit(std::string_view written, Type type) {
  const auto name = plain_spelling(written);
  std::vector<const Unit*> alike;
  for (const auto& unit : dimension(type).units) {
    if (unit.name == name) return &unit;
    if (same_ignoring_case(unit.name, name)) alike.push_back(&unit);
  }
  return alike.size() == 1 ? alike.front() : nullptr;
}

Exact parse_exact(std::string_view text, Type type, const std::string& place) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(place, fmt::format("\"{}\" {}", text, cause));
  };
  auto digits = trimmed(text);
  if (digits.starts_with('+')) digits.remove_prefix(1);
  Exact value = 0;
  const auto [end, fault] = std::from_chars(digits.begin(), digits.end(), value);
  if (fault != std::errc() || !std::isfinite(static_cast<double>(value))) {
    throw refusal("is not a finite number");
  }
  const auto rest = trimmed({end, digits.end()});
  if (rest.starts_with(',')) throw refusal("has a comma; write numbers like 1250.5");
  if (type == Type::real && rest == "%") return value / 100;
  if (rest.empty() && (!is_quantity(type) || value == 0)) return value;
  if (!is_quantity(type)) throw refusal("is not a plain number");
  if (const auto* unit = find_unit(rest, type)) return value * unit->factor;
  throw refusal(fmt::format("{} unit of {}; use {}", rest.empty() ? "has no" : "is not in a",
                            type_name(type), unit_names(type)));
}

Exact parse_checked(std::string_view text, Type type, const std::string& place) {
  const Exact value = parse_exact(text, type, place);
  const bool whole = type == Type::integer || type == Type::size;
  if (whole && value != std::floor(value)) {
    throw InputError(place, fmt::format("\"{}\" is not a whole number{}", text,
                                        type == Type::size ? " of bytes" : ""));
  }
  constexpr Exact longest_time = 1e6;  // seconds; well short of `never`
  const Exact limit = type == Type::time ? longest_time : 0x1p63L - 1;
  if (type != Type::real && std::abs(value) > limit) {
    throw InputError(place, fmt::format("\"{}\" is too large", text));
  }
  return value;
}

}  // namespace

bool parse_flag(std::string_view text, const std::string& place) {
  for (const auto* word : {"true", "yes", "on", "1"}) {
    if (same_ignoring_case(trimmed(text), word)) return true;
  }
  for (const auto* word : {"false", "no", "off", "0"}) {
    if (same_ignoring_case(trimmed(text), word)) return false;
  }
  throw InputError(place, fmt::format("\"{}\" is neither true nor false", text));
}

std::int64_t parse_integer(std::string_view text, const std::string& place) {
  return std::llround(parse_checked(text, Type::integer, place));
}

double parse_number(std::string_view text, Type type, const std::string& place) {
  return static_cast<double>(parse_checked(text, type, place));
}

Time parse_time(std::string_view text, const std::string& place) {
  return Time{std::llround(parse_checked(text, Type::time, place) * Time::period::den)};
}

bool is_quantity(Type type) { return !dimension(type).units.empty(); }

bool is_numeric(Type type) {
  return type == Type::integer || type == Type::real || is_quantity(type);
}

std::string_view type_name(Type type) { return dimension(type).name; }

std::string unit_names(Type type) {
  std::string names;
  for (const auto& unit : dimension(type).units) {
    names.append(names.empty() ? "" : ", ").append(unit.name);
  }
  return names;
}

std::string format_number(double value, Type type) {
  if (type == Type::integer) return fmt::format("{:.0f}", value);
  Unit best{"", 1};
  for (const auto& unit : dimension(type).units) {
    const bool fits = static_cast<double>(unit.factor) <= (value == 0 ? 1 : std::abs(value));
    if (fits || best.name.empty()) best = unit;
  }
  return fmt::format("{:.12g}{}", static_cast<double>(value / best.factor), best.name);
}

}  // namespace trigsim
