#include "sim/scenario/reader.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>

#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

constexpr std::size_t max_lines = 100'000;
constexpr std::size_t max_line_bytes = 16'384;
constexpr int max_depth = 8;

std::vector<std::string> read_lines(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw InputError(file, std::strerror(errno));
  std::vector<std::string> lines;
  std::string line(max_line_bytes + 1, '\0');
  while (stream.getline(line.data(), line.size())) {
    lines.push_back(line.substr(0, stream.gcount() - (stream.eof() ? 0 : 1)));
    if (lines.size() > max_lines) throw InputError(file, fmt::format("over {} lines", max_lines));
  }
  if (!stream.eof()) {
    throw InputError(fmt::format("{}:{}", file.string(), lines.size() + 1),
                     fmt::format("the line is over {} bytes long", max_line_bytes));
  }
  return lines;
}

toml::table parse(const std::filesystem::path& file) {
  const auto text = fmt::format("{}\n", fmt::join(read_lines(file), "\n"));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const auto cause = error.description();
    const auto mentions = [&](const char* word) { return cause.find(word) != cause.npos; };
    std::string hint;
    if (mentions("utf-8") || text.find('\0') != std::string::npos) {
      hint = "; save the file as UTF-8";
    } else if (mentions("escape")) {
      hint = "; write a path with / between folders";
    } else if (!mentions("redefine") && (mentions("value") || mentions("expected"))) {
      hint = R"(; a setting looks like count = 10, noise = 0.5 or clock = "20MHz")";
    }
    throw InputError(fmt::format("{}:{}", file.string(), error.source().begin.line),
                     std::string(cause) + hint);
  }
}

class Reader {
 public:
  explicit Reader(const std::filesystem::path& file) : file_(file), root_(parse(file)) {}

  Scenario read(const RulesOfSystem& rules_of) const {
    check_format();
    const auto* named = root_.get("system");
    const std::string implied = root_.contains("device") ? "chain" : "network";
    const auto system = named != nullptr ? text_of(*named, "system") : implied;
    const auto rules = rules_of(system, named != nullptr ? place(*named) : file_.string());
    Scenario scenario(rules.schema, file_.parent_path());
    scenario.set("system", system, "");
    scenario.set("name", file_.stem().string(), "");
    for (const auto& [name, node] : in_file_order(root_)) {
      if (name == "format") continue;
      if (name == "expect") {
        read_expectations(scenario, *node, "");
      } else if (rules.user_tables && is_user_table(scenario.schema(), name, *node)) {
        read_constants(scenario, *node, name);
      } else {
        read_settings(scenario, *node, name);
      }
    }
    return scenario;
  }

  RawSettings raw() const {
    RawSettings settings;
    add_raw(root_, "", settings);
    return settings;
  }

 private:
  using Entries = std::vector<std::pair<std::string, const toml::node*>>;

  static Entries in_file_order(const toml::table& table) {
    Entries entries;
    for (const auto& [name, node] : table) entries.emplace_back(name.str(), &node);
    std::ranges::sort(entries, {}, [](const auto& entry) {
      const auto start = entry.second->source().begin;
      return std::pair(start.line, start.column);
    });
    return entries;
  }

  // The entries of a table, under their full names.
  Entries children(const toml::node& table, const std::string& prefix) const {
    if (std::ranges::count(prefix, '.') >= max_depth) {
      throw InputError(place(table), fmt::format("tables nest over {} deep", max_depth));
    }
    auto entries = in_file_order(*table.as_table());
    for (auto& entry : entries) entry.first.insert(0, prefix.empty() ? "" : prefix + '.');
    return entries;
  }

  std::string place(const toml::node& node) const {
    return fmt::format("{}:{}", file_.string(), node.source().begin.line);
  }

  InputError error(const toml::node& node, const std::string& key, const std::string& cause) const {
    return {place(node), key + ": " + cause};
  }

  void check_format() const {
    const auto* format = root_.get("format");
    if (format == nullptr) throw InputError(file_, "a scenario must begin with format = 1");
    if (text_of(*format, "format") != "1") {
      throw error(*format, "format", "this version of trigsim reads only format 1");
    }
  }

  std::string text_of(const toml::node& node, const std::string& key) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* flag = node.as_boolean()) return fmt::to_string(flag->get());
    if (const auto* integer = node.as_integer()) return fmt::to_string(integer->get());
    if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
    throw error(node, key, "expected a number, true, false or text in quotes");
  }

  void add_raw(const toml::node& node, const std::string& key, RawSettings& settings) const {
    if (node.is_table()) {
      for (const auto& [name, child] : children(node, key)) add_raw(*child, name, settings);
    } else if (const auto* array = node.as_array()) {
      for (int index = 0; const auto& item : *array) {
        add_raw(item, fmt::format("{}.{}", key, index++), settings);
      }
    } else {
      settings.emplace_back(key, text_of(node, key));
    }
  }

  void read_settings(Scenario& scenario, const toml::node& node, const std::string& key) const {
    if (node.is_table()) {
      for (const auto& [name, child] : children(node, key)) read_settings(scenario, *child, name);
    } else if (node.is_array_of_tables()) {
      for (int index = 0; const auto& table : *node.as_array()) {
        if (table.as_table()->empty()) throw error(table, key, "the table is empty");
        read_settings(scenario, table, fmt::format("{}.{}", key, index++));
      }
    } else {
      read_setting(scenario, node, key);
    }
  }

  void read_setting(Scenario& scenario, const toml::node& node, const std::string& key) const {
    const Key* declared = find_key(scenario.schema(), key);
    std::vector<std::string> items;
    const auto add = [&](const toml::node& item) {
      // As numbers, 1.0 and 1.10 would lose their last digit.
      if (declared != nullptr && declared->type == Type::text && item.is_floating_point()) {
        throw error(item, key, "takes text; put the value in quotes");
      }
      items.push_back(text_of(item, key));
    };
    if (const auto* array = node.as_array()) {
      std::ranges::for_each(*array, add);
    } else {
      add(node);
    }
    scenario.set_items(key, items, place(node), file_.parent_path());
  }

  // A slip in the name of one of our tables must not turn its settings into unused constants.
  bool is_user_table(const Schema& schema, const std::string& name, const toml::node& node) const {
    std::vector<std::string> ours{"expect"};
    for (const auto& key : schema) {
      if (const auto dot = key.name.find('.'); dot != std::string::npos) {
        ours.push_back(key.name.substr(0, dot));
      }
    }
    const auto nearest = nearest_name(name, ours);
    if (!node.is_table() || nearest == name) return false;
    if (nearest) {
      throw InputError(place(node),
                       fmt::format("unknown table [{}]; did you mean [{}]?", name, *nearest));
    }
    return true;
  }

  void read_constants(Scenario& scenario, const toml::node& node, const std::string& key) const {
    if (node.is_table()) {
      for (const auto& [name, child] : children(node, key)) read_constants(scenario, *child, name);
      return;
    }
    const auto in_name = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '.' || letter == '_';
    };
    if (!std::ranges::all_of(key, in_name) || std::isalpha(key.front()) == 0) {
      throw error(node, key, "a constant's name is a letter, then letters, digits, _ and dots");
    }
    scenario.define({key, constant_value(node, key), place(node)});
  }

  UserConstant::Value constant_value(const toml::node& node, const std::string& key) const {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* integer = node.as_integer()) return integer->get();
    if (node.is_floating_point()) {
      return parse_number(text_of(node, key), Type::real, place(node) + ": " + key);
    }
    if (!node.is_array()) return text_of(node, key);
    std::vector<std::int64_t> integers;
    for (const auto& item : *node.as_array()) {
      if (!item.is_integer()) throw error(item, key, "a constant array holds only integers");
      integers.push_back(item.as_integer()->get());
    }
    return integers;
  }

  double limit_of(const toml::node& node, const std::string& key) const {
    if (const auto* flag = node.as_boolean()) return flag->get() ? 1 : 0;
    const auto where = place(node) + ": " + key;
    if (node.is_string() && key.find("_ns") != std::string::npos) {
      return in_nanoseconds(parse_time(text_of(node, key), where));
    }
    return parse_number(text_of(node, key), Type::real, where);
  }

  void read_expectations(Scenario& scenario, const toml::node& node, const std::string& key) const {
    const auto* table = node.as_table();
    if (table == nullptr) {
      if (key.empty()) throw error(node, "expect", "must be a table, [expect]");
      scenario.expect({key, limit_of(node, key), limit_of(node, key), place(node)});
    } else if (!key.empty() && table->is_inline()) {
      scenario.expect(read_limits(*table, key));
    } else {
      for (const auto& [name, child] : children(node, key)) {
        read_expectations(scenario, *child, name);
      }
    }
  }

  Expectation read_limits(const toml::table& limits, const std::string& key) const {
    Expectation expectation{.key = key, .place = place(limits)};
    for (const auto& [name, limit] : in_file_order(limits)) {
      if (name != "min" && name != "max") {
        throw error(*limit, key, "unknown limit " + name + "; use min or max");
      }
      (name == "min" ? expectation.min : expectation.max) = limit_of(*limit, key);
    }
    if (limits.empty()) throw error(limits, key, "needs a min or a max");
    if (expectation.min.value_or(-HUGE_VAL) > expectation.max.value_or(HUGE_VAL)) {
      throw error(limits, key, "min is above max");
    }
    return expectation;
  }

  std::filesystem::path file_;
  toml::table root_;
};

}  // namespace

Scenario read_scenario(const std::filesystem::path& file, const RulesOfSystem& rules_of) {
  return Reader(file).read(rules_of);
}

RawSettings raw_settings(const std::filesystem::path& file) { return Reader(file).raw(); }

}  // namespace trigsim
