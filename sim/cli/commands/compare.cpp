#include <fmt/format.h>

#include <fstream>
#include <map>

#include "sim/cli/command.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/files/output_file.hpp"
#include "sim/report/summary.hpp"
#include "sim/report/table.hpp"
#include "sim/scenario/reader.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

Summary figures_of(const fs::path& run) {
  const auto file = run / "summary.json";
  if (exists(file)) return parse_summary(read_file(file), file);
  if (exists(run / "scan.csv")) return {};
  throw InputError(run, "is not the folder of a run or of a finished scan");
}

// With the contents of the inputs, since a firmware file may change and keep its name.
Summary settings_of(const fs::path& run) {
  Summary settings;
  if (!exists(run / "scenario.toml")) return settings;
  for (const auto& [key, value] : raw_settings(run / "scenario.toml"))
    settings.push_back({key, value});
  if (!exists(run / "inputs")) return settings;
  std::map<std::string, std::size_t> hashes;
  for (const auto& entry : fs::recursive_directory_iterator(run / "inputs")) {
    if (entry.is_regular_file()) {
      hashes[entry.path().lexically_relative(run)] = std::hash<std::string>()(read_file(entry));
    }
  }
  for (const auto& [name, hash] : hashes)
    settings.push_back({name, fmt::format("hash {:08x}", hash >> 32)});
  return settings;
}

std::string change(const SummaryEntry& first, const SummaryEntry& second) {
  if (first.number.value_or(0) == 0 || !second.number) return "";
  return fmt::format("{:+.3g} %", 100 * (*second.number - *first.number) / std::abs(*first.number));
}

void print_differences(Table table, const Summary& first, const Summary& second) {
  std::map<std::string_view, const SummaryEntry*> others;
  for (const auto& entry : second) others[entry.key] = &entry;
  for (const auto& entry : first) {
    const auto other = others.extract(entry.key);
    if (other.empty()) {
      table.rows.push_back({entry.key, entry.text, "-", ""});
    } else if (const auto& value = *other.mapped(); value.text != entry.text) {
      table.rows.push_back({entry.key, entry.text, value.text, change(entry, value)});
    }
  }
  for (const auto& [key, entry] : others) table.rows.push_back({entry->key, "-", entry->text, ""});
  if (table.rows.empty()) {
    fmt::print("{}: the same\n", table.title);
  } else {
    table.title += " that differ";
    fmt::print("{}\n", terminal_text(table));
  }
}

void print_row_differences(const fs::path& first, const fs::path& second, const char* name) {
  std::ifstream left(first / name);
  std::ifstream right(second / name);
  if (!left && !right) return;
  std::int64_t lines = 0;
  std::int64_t different = 0;
  std::string example;
  while (left.peek() != EOF || right.peek() != EOF) {
    std::string left_line = "-";
    std::string right_line = "-";
    std::getline(left, left_line);
    std::getline(right, right_line);
    ++lines;
    if (left_line != right_line && different++ == 0) {
      example = fmt::format("first at line {}:\n  {}\n  {}", lines, left_line, right_line);
    }
  }
  if (different == 0) {
    fmt::print("{}: the same\n", name);
  } else {
    fmt::print("{}: {} of {} lines differ, {}\n", name, different, lines, printable(example));
  }
}

class Compare final : public Command {
 public:
  std::string name() const override { return "compare"; }
  std::string summary() const override { return "Show how two runs, or two scans, differ"; }

  void declare(Arguments& arguments) override {
    arguments.required("FIRST", "", first_, "A run's folder");
    arguments.required("SECOND", "", second_, "Another");
    arguments.example("trigsim compare runs/0001 runs/0002");
  }

  int run() override {
    const auto first = figures_of(first_);
    const auto second = figures_of(second_);
    print_differences({"Settings", {"key", first_, second_, ""}}, settings_of(first_),
                      settings_of(second_));
    if (!first.empty() || !second.empty()) {
      print_differences({"Figures", {"key", first_, second_, "change"}}, first, second);
    }
    for (const auto* name : {"events.csv", "scan.csv"})
      print_row_differences(first_, second_, name);
    return exit_success;
  }

 private:
  std::string first_;
  std::string second_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace trigsim
