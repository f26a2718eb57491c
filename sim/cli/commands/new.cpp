#include <fmt/format.h>

#include <algorithm>

#include "sim/cli/command.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/cli/scenario_options.hpp"
#include "sim/cli/shell_word.hpp"
#include "sim/files/output_file.hpp"
#include "sim/files/staged_folder.hpp"
#include "sim/scenario/inputs.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

std::filesystem::path shipped_file(const std::string& name) {
  const auto names = shipped_scenario_names();
  if (std::ranges::find(names, name) == names.end()) {
    throw InputError(name,
                     "no such shipped scenario" + suggestion(name, names, "; see trigsim list"));
  }
  return shipped_scenarios() / (name + ".toml");
}

class New final : public Command {
 public:
  std::string name() const override { return "new"; }
  std::string summary() const override {
    return "Copy a shipped scenario and its firmware, for editing";
  }

  void declare(Arguments& arguments) override {
    arguments.required("NAME", "", name_, "A scenario that `trigsim list` shows");
    arguments.required("DIR", "", folder_, "Where the copy goes");
    arguments.example("trigsim new delphi my-trigger && trigsim run my-trigger");
  }

  int run() override {
    if (folder_.empty()) throw InputError("DIR", "the name is empty");
    const auto file = shipped_file(name_);
    StagedFolder stage(folder_);
    write_file(stage.path() / "scenario.toml", read_file(file));
    // Files are looked for beside a scenario first, so the copies take over under the same names.
    for (const auto& input : inputs_of(load_scenario(file))) {
      const auto applications = canonical(shipped_applications());
      const bool firmware = input.path.string().starts_with(applications.string());
      copy_input(input, firmware ? applications : canonical(shipped_scenarios()), stage.path());
    }
    const auto scenario = stage.commit() / "scenario.toml";
    fmt::print("Edit {0}, then: {1} run {0}\n", shell_word(scenario), program_word());
    return exit_success;
  }

 private:
  std::string name_;
  std::string folder_;
};

}  // namespace

std::unique_ptr<Command> new_command() { return std::make_unique<New>(); }

}  // namespace trigsim
