#include "sim/cli/command.hpp"
#include "sim/cli/execute.hpp"
#include "sim/cli/scenario_options.hpp"

namespace trigsim {
namespace {

class Run final : public Command {
 public:
  std::string name() const override { return "run"; }
  std::string summary() const override { return "Run a scenario"; }

  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    options_.declare(arguments);
    options_.declare_watchers(arguments);
    arguments.example("trigsim run delphi --set events.source=gun --set events.pt=2GeV");
    arguments.example("trigsim run delphi --events my-events/ --trace-event slowest");
    arguments.example("trigsim run runs/0001    # repeats that run");
  }

  int run() override {
    const auto scenario = scenario_.load();
    return execute(scenario, kind_of(scenario).build, options_, Reporting::full);
  }

  std::string more_help() const override { return scenario_.help(); }

 private:
  ScenarioOptions scenario_;
  RunOptions options_;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<Run>(); }

}  // namespace trigsim
