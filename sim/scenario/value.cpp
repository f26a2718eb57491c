#include "sim/scenario/value.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "models/base/input_error.hpp"
#include "sim/scenario/quantity.hpp"
#include "sim/scenario/shipped.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

std::string describe_range(const Key& key) {
  const bool open = key.min.starts_with('>');
  if (key.min.empty()) return key.max.empty() ? "" : "at most " + key.max;
  if (key.max.empty()) return open ? "above " + key.min.substr(1) : "at least " + key.min;
  return open ? fmt::format("above {}, up to {}", key.min.substr(1), key.max)
              : fmt::format("{} to {}", key.min, key.max);
}

void check_range(const Key& key, const std::string& text, const std::string& place) {
  const auto number = [&](std::string_view written) {
    return parse_number(written, key.type, place);
  };
  const double value = number(text);
  const bool too_low = key.min.starts_with('>') ? value <= number(key.min.substr(1))
                                                : !key.min.empty() && value < number(key.min);
  if (too_low || (!key.max.empty() && value > number(key.max))) {
    throw InputError(place, fmt::format("{} is out of range ({})", text, describe_range(key)));
  }
}

std::string find_choice(const Key& key, const std::string& text, const std::string& place) {
  for (const auto& choice : key.choices) {
    if (is_numeric(key.type)
            ? parse_number(text, key.type, place) == parse_number(choice, key.type, place)
            : same_ignoring_case(trimmed(text), choice)) {
      return choice;
    }
  }
  throw InputError(place,
                   fmt::format("\"{}\" is not one of {}", text, fmt::join(key.choices, ", ")));
}

std::string find_file(const Key& key, const std::string& text, const std::string& place,
                      const std::filesystem::path& folder) {
  if (text.empty()) throw InputError(place, "the file name is empty");
  const auto readable = [](const std::filesystem::path& file) {
    return access(file.c_str(), R_OK) == 0;
  };
  const bool only_here = text.starts_with("./");
  const std::filesystem::path name(text);
  const auto beside = absolute(folder / (only_here ? name.lexically_normal() : name));
  if (readable(beside)) return beside;
  const int fault = errno;
  const auto shipped =
      (key.type == Type::firmware ? shipped_applications() : shipped_scenarios()) / text;
  if (fault == ENOENT && !only_here && readable(shipped)) return shipped;
  throw InputError(
      place, fmt::format("cannot read {}: {}", (folder / text).string(), std::strerror(fault)));
}

}  // namespace

std::string checked_value(const Key& key, const std::string& text, const std::string& place,
                          const std::filesystem::path& folder) {
  if (!key.choices.empty()) return find_choice(key, text, place);
  if (key.type == Type::flag) return parse_flag(text, place) ? "true" : "false";
  if (key.type == Type::file || key.type == Type::firmware) {
    return find_file(key, text, place, folder);
  }
  if (is_numeric(key.type)) check_range(key, text, place);
  return text;
}

std::string describe_values(const Key& key) {
  std::string values = key.list ? "list of " : "";
  if (!key.choices.empty()) return fmt::format("{}{}", values, fmt::join(key.choices, ", "));
  values += key.type == Type::flag ? "true, false" : type_name(key.type);
  const auto range = describe_range(key);
  return range.empty() ? values : values + ", " + range;
}

}  // namespace trigsim
