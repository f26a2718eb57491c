#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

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
    std::string text = read_file(file);
    for (const auto& input : inputs_of(load_scenario(file))) {
      const auto applications = canonical(shipped_applications());
      const bool firmware = input.path.string().starts_with(applications.string());
      const auto from = firmware ? applications : canonical(shipped_scenarios());
      copy_input(input, from, stage.path());
      // With "./", a copy that goes missing is an error, and is not replaced by the shipped file.
      const std::string name = input.path.lexically_relative(from);
      boost::replace_all(text, '"' + name + '"', "\"./" + name + '"');
    }
    write_file(stage.path() / "scenario.toml", text);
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
