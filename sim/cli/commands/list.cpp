#include <fmt/format.h>

#include <map>

#include "sim/cli/command.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/cli/scenario_options.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/scenario/writer.hpp"
#include "sim/system/kinds.hpp"

namespace trigsim {
namespace {

// This is docs/settings.md.
void print_settings() {
  fmt::print(
      "# Settings\n\n`trigsim list --settings` prints this page. [Scenarios](scenarios.md) says "
      "how to write the values.\nA shipped scenario may change the defaults: "
      "`trigsim run NAME --help` shows its values.\n\n## Every scenario\n\n{}",
      settings_table(common_settings()));
  // A key that several kinds share is listed once.
  std::map<std::string, std::string> first_kind_of_row;
  for (const auto& kind : system_kinds()) {
    Schema own;
    std::map<std::string, std::vector<std::string>> shared;
    for (const auto& key : kind.schema) {
      const auto [row, is_new] = first_kind_of_row.try_emplace(settings_table({key}), kind.name);
      is_new ? own.push_back(key) : shared[row->second].push_back(key.name);
    }
    fmt::print("\n## `system = \"{}\"`\n\n{}.\n", kind.name, kind.description);
    if (!own.empty()) fmt::print("\n{}", settings_table(own));
    for (const auto& [other, keys] : shared) {
      fmt::print("\nAs for `{}`: `{}`.\n", other, fmt::join(keys, "`, `"));
    }
  }
}

void print_scenarios() {
  for (const auto& name : shipped_scenario_names()) {
    const auto scenario = load_scenario(shipped_scenarios() / (name + ".toml"));
    fmt::print("{:<18} {}\n", name, fmt::join(scenario.texts("description"), ""));
  }
}

class List final : public Command {
 public:
  std::string name() const override { return "list"; }
  std::string summary() const override { return "List the shipped scenarios"; }

  void declare(Arguments& arguments) override {
    arguments.flag("--settings", settings_, "List the settings of every kind of system instead");
    arguments.example("trigsim list");
  }

  int run() override {
    settings_ ? print_settings() : print_scenarios();
    return exit_success;
  }

 private:
  bool settings_ = false;
};

}  // namespace

std::unique_ptr<Command> list_command() { return std::make_unique<List>(); }

}  // namespace trigsim
