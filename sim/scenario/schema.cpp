#include "sim/scenario/schema.hpp"

#include <algorithm>

namespace trigsim {
namespace {

// Only one spelling of each number, so that no setting has two names.
bool is_index(std::string_view part) {
  return !part.empty() && part.size() <= 6 && (part == "0" || part.front() != '0') &&
         part.find_first_not_of("0123456789") == std::string_view::npos;
}

bool matches(std::string_view pattern, std::string_view name) {
  const auto pattern_part = pattern.substr(0, pattern.find('.'));
  const auto name_part = name.substr(0, name.find('.'));
  if (pattern_part == "N" ? !is_index(name_part) : pattern_part != name_part) return false;
  if (pattern_part == pattern || name_part == name) {
    return pattern_part == pattern && name_part == name;
  }
  return matches(pattern.substr(pattern_part.size() + 1), name.substr(name_part.size() + 1));
}

}  // namespace

Schema join(const std::vector<Schema>& parts) {
  Schema all;
  for (const auto& part : parts) {
    for (const auto& key : part) {
      if (std::ranges::find(all, key.name, &Key::name) == all.end()) all.push_back(key);
    }
  }
  return all;
}

const Key* find_key(const Schema& schema, std::string_view name) {
  const auto key = std::ranges::find_if(schema, [&](auto& key) { return matches(key.name, name); });
  return key == schema.end() ? nullptr : &*key;
}

Schema common_settings() {
  return {
      {.name = "system",
       .fallback = "network",
       .help = "The kind of system to build; with a `[[device]]`, the default is `chain`"},
      {.name = "name", .help = "Title of the run; by default the name of the file"},
      {.name = "description", .help = "One line for `trigsim list` and the report"},
      {.name = "seed",
       .type = Type::integer,
       .fallback = "1",
       .help = "Seed of all random streams",
       .min = "0"},
      {.name = "until",
       .type = Type::time,
       .help = "Simulated time at which an unfinished run stops",
       .min = ">0s"},
      {.name = "scan.vary",
       .help = "What `scan` varies, each as for --vary; `run` ignores it",
       .list = true},
      {.name = "trace.signals",
       .fallback = "*",
       .help = "Globs of the signals to trace; a leading - excludes",
       .list = true},
      {.name = "trace.event", .help = "Event to trace: its number, slowest, late or error"},
      {.name = "trace.from", .type = Type::time, .help = "Start of the trace", .min = "0s"},
      {.name = "trace.to", .type = Type::time, .help = "End of the trace", .min = ">0s"},
      {.name = "trace.limit",
       .type = Type::size,
       .fallback = "1GiB",
       .help = "Size at which the trace stops, while the run goes on",
       .min = "1KiB"},
  };
}

}  // namespace trigsim
