#include <fmt/format.h>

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
  for (const auto& kind : system_kinds()) {
    fmt::print("\n## `system = \"{}\"`\n\n{}.\n\n{}", kind.name, kind.description,
               settings_table(kind.schema));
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
