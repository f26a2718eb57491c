#include "sim/cli/debug_console.hpp"
#include "sim/cli/execute.hpp"
#include "sim/cli/program_options.hpp"
#include "sim/cli/scenario_options.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

bool names_scenario(const std::filesystem::path& target) {
  if (same_ignoring_case(target.extension().string(), ".toml") || is_directory(target)) return true;
  return !target.has_extension() && !exists(target);
}

class Debug final : public Command {
 public:
  std::string name() const override { return "debug"; }
  std::string summary() const override { return "Stop, step and inspect running firmware"; }

  void declare(Arguments& arguments) override {
    arguments.required("TARGET", "", program_.program,
                       "A scenario, as for run, or a program, as for boot");
    arguments.optional("--script", "FILE", script_,
                       "Take the commands from here, and leave standard input to the program");
    arguments.list("--events", "PATH", scenario_.events, "Event files for a scenario");
    arguments.optional("--seed", "N", scenario_.seed, "Seed of a scenario's random streams");
    program_.declare(arguments);
    options_.declare(arguments);
    options_.declare_watchers(arguments);
    arguments.example("trigsim debug farm.occ    # then type help");
    arguments.example("trigsim debug delphi --script commands.txt");
  }

  int run() override {
    DebugConsole console(script_);
    if (names_scenario(program_.program)) {
      if (const auto option = program_.option_only_for_programs()) {
        throw InputError(*option, "is for a program; change a scenario with --set");
      }
      scenario_.name = program_.program;
      scenario_.assignments = program_.settings;
      const Scenario scenario = scenario_.load();
      return execute(scenario, kind_of(scenario).build, options_, Reporting::quiet, &console);
    }
    if (!scenario_.events.empty() || !scenario_.seed.empty()) {
      throw InputError(scenario_.seed.empty() ? "--events" : "--seed", "is for a scenario");
    }
    return execute(program_.scenario(), program_.factory(!script_.empty()), options_,
                   Reporting::quiet, &console);
  }

 private:
  std::string script_;
  ProgramOptions program_;
  ScenarioOptions scenario_;
  RunOptions options_;
};

}  // namespace

std::unique_ptr<Command> debug_command() { return std::make_unique<Debug>(); }

}  // namespace trigsim
