#include "sim/report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cmath>

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

namespace json = boost::json;

json::value& at_key(json::object& root, std::string_view key) {
  const auto dot = key.find('.');
  json::value& value = root[key.substr(0, dot)];
  if (dot == std::string_view::npos) return value;
  return at_key(value.is_object() ? value.get_object() : value.emplace_object(),
                key.substr(dot + 1));
}

struct ToJson {
  template <class Item>
  json::value operator()(const std::vector<Item>& items) const {
    return json::array(items.begin(), items.end());
  }
  json::value operator()(const auto& scalar) const { return json::value(scalar); }
};

json::value latency_json(const Distribution& latency) {
  const auto nanoseconds = [&](Time time) {
    return latency.count() == 0 ? json::value() : json::value(in_nanoseconds(time));
  };
  return {{"min", nanoseconds(latency.min())},
          {"p50", nanoseconds(latency.percentile(50))},
          {"p99", nanoseconds(latency.percentile(99))},
          {"max", nanoseconds(latency.max())},
          {"mean", nanoseconds(latency.count() == 0 ? never : latency.mean())}};
}

json::value trigger_json(const TriggerResult& trigger) {
  json::object object{{"events", trigger.events}, {"accepted", trigger.accepted}};
  if (trigger.latency.count() == trigger.events) {
    object["latency_ns"] = latency_json(trigger.latency);
  }
  if (trigger.deadline) {
    object["deadline_ns"] = in_nanoseconds(*trigger.deadline);
    object["late"] = trigger.late;
  }
  return object;
}

// Boost.JSON neither indents nor writes a number without an exponent.
std::string indented(const json::value& value, const std::string& indent) {
  if (const auto* real = value.if_double()) {
    return std::isfinite(*real) ? fmt::to_string(*real) : "null";
  }
  if (value.is_primitive()) return serialize(value);

  const auto deeper = indent + "  ";
  std::vector<std::string> items;
  bool flat = true;
  const auto add = [&](const std::string& label, const json::value& item) {
    items.push_back(label + indented(item, deeper));
    flat = flat && item.is_primitive();
  };
  if (value.is_array()) {
    for (const auto& item : value.get_array()) add("", item);
  } else {
    for (const auto& [key, item] : value.get_object())
      add(serialize(json::value(key)) + ": ", item);
  }
  const auto* brackets = value.is_array() ? "[]" : "{}";
  if (flat && (value.is_array() || items.size() <= 5)) {
    return fmt::format("{}{}{}", brackets[0], fmt::join(items, ", "), brackets[1]);
  }
  return fmt::format("{}\n{}{}\n{}{}", brackets[0], deeper, fmt::join(items, ",\n" + deeper),
                     indent, brackets[1]);
}

void flatten(const json::value& value, const std::string& key, Summary& summary) {
  const auto prefix = key.empty() ? key : key + '.';
  if (const auto* object = value.if_object()) {
    for (const auto& [name, item] : *object) flatten(item, prefix + std::string(name), summary);
  } else if (const auto* array = value.if_array()) {
    for (int index = 0; const auto& item : *array) {
      flatten(item, prefix + std::to_string(index++), summary);
    }
  } else if (value.is_number()) {
    // Boost.JSON 1.81 may read a number a last bit off, which 15 digits put right.
    const auto text =
        value.is_double() ? fmt::format("{:.15g}", value.get_double()) : serialize(value);
    summary.push_back({key, text, std::strtod(text.c_str(), nullptr)});
  } else if (const auto* flag = value.if_bool()) {
    summary.push_back({key, serialize(value), *flag ? 1 : 0});
  } else {
    summary.push_back({key, value.is_string() ? std::string(value.get_string()) : ""});
  }
}

}  // namespace

std::string summary_json(const Results& results, const Outcome& outcome, Time simulated) {
  json::object root{{"format", 1},
                    {"status", name_of(outcome.ending)},
                    {"partial", outcome.ending != Ending::finished},
                    {"simulated_ns", in_nanoseconds(simulated)}};
  if (!outcome.reason.empty()) root["reason"] = outcome.reason;
  for (const auto& trigger : results.triggers()) {
    at_key(root, "triggers." + trigger.name) = trigger_json(trigger);
  }
  for (const auto& [name, latency] : results.stages()) {
    at_key(root, "stages." + name + ".latency_ns") = latency_json(latency);
  }
  if (const auto& slowest = results.slowest()) {
    root["slowest_event"] = slowest->event;
    root["slowest_latency_ns"] = in_nanoseconds(slowest->latency);
  }
  for (const auto& [key, value] : results.values()) at_key(root, key) = std::visit(ToJson(), value);

  auto& nodes = root["nodes"].emplace_array();
  for (const auto& node : results.nodes) {
    nodes.push_back(json::object{{"name", node.name},
                                 {"cycles", node.cycles},
                                 {"idle_cycles", node.idle_cycles},
                                 {"instructions", node.instructions}});
  }
  auto& links = root["links"].emplace_array();
  for (const auto& link : results.links) {
    links.push_back(json::object{{"name", link.name}, {"bytes", link.bytes}});
  }
  return indented(root, "") + '\n';
}

Summary parse_summary(const std::string& json, const std::string& place) {
  json::error_code fault;
  json::parse_options options;
  options.allow_invalid_utf8 = true;  // firmware chooses some of the names
  const auto root = json::parse(json, fault, {}, options);
  if (fault) throw InputError(place, "is not JSON: " + fault.message());
  Summary summary;
  flatten(root, "", summary);
  const auto* format = find_entry(summary, "format");
  if (format == nullptr || format->number != 1) {
    throw InputError(place, "is not a summary of format 1");
  }
  return summary;
}

const SummaryEntry* find_entry(const Summary& summary, std::string_view key) {
  const auto entry = std::ranges::find(summary, key, &SummaryEntry::key);
  return entry == summary.end() ? nullptr : &*entry;
}

}  // namespace trigsim
