#include "sim/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "models/base/input_error.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

using Names = std::vector<std::string>;

class Subcommand final : public Arguments {
 public:
  Subcommand(CLI::App& program, Command& command)
      : app_(*program.add_subcommand(command.name(), command.summary())) {
    app_.footer("");
    command.declare(*this);
    if (!examples_.empty()) app_.footer("Examples:" + examples_);
  }

  void required(const std::string& name, const std::string& value, std::string& target,
                const std::string& help) override {
    add(name, value, target, help).required();
  }

  void optional(const std::string& name, const std::string& value, std::string& target,
                const std::string& help) override {
    add(name, value, target, target.empty() ? help : help + " (default: " + target + ")");
  }

  void repeated(const std::string& name, const std::string& value, Names& target,
                const std::string& help) override {
    add(name, value, target, help).allow_extra_args(false);
  }

  void list(const std::string& name, const std::string& value, Names& target,
            const std::string& help) override {
    add(name, value, target, help);
  }

  void flag(const std::string& name, bool& target, const std::string& help) override {
    app_.add_flag(name, target, help);
  }

  void example(const std::string& command_line) override { examples_ += "\n  " + command_line; }

 private:
  template <class Target>
  CLI::Option& add(const std::string& name, const std::string& value, Target& target,
                   const std::string& help) {
    return *app_.add_option(name, target, help)->type_name(name.starts_with('-') ? value : "");
  }

  CLI::App& app_;
  std::string examples_;
};

int parse_and_run(int argc, const char* const* argv) {
  CLI::App program("Cycle-accurate emulator of transputer networks and analog trigger hardware",
                   "trigsim");
  program.set_version_flag("--version", "trigsim " VERSION);
  program.require_subcommand(1);
  program.get_formatter()->column_width(32);
  program.footer("Start with: trigsim run delphi");

  const auto commands = all_commands();
  const std::string first = argc > 1 ? argv[1] : "";
  Command* chosen = nullptr;
  Names names;
  for (const auto& command : commands) {
    const Subcommand declared(program, *command);
    names.push_back(command->name());
    if (command->name() == first) chosen = command.get();
  }
  if (chosen == nullptr && argc > 1 && !first.starts_with('-')) {
    throw InputError(first, "unknown command" + suggestion(first, names, "; see trigsim --help"));
  }

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
    if (chosen != nullptr) std::cout << chosen->more_help();
    return exit_success;
  } catch (const CLI::ParseError& error) {
    const auto command = chosen != nullptr ? first + ' ' : "";
    throw InputError(error.what() + ("; see trigsim " + command + "--help"));
  }
  if (chosen == nullptr) throw InputError("the command must come first; see trigsim --help");
  return chosen->run();
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  return status_of([&] { return parse_and_run(argc, argv); });
}

}  // namespace trigsim
