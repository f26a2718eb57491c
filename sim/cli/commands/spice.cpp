#include <fmt/core.h>

#include <sstream>

#include "sim/cli/command.hpp"
#include "sim/cli/exit_status.hpp"
#include "sim/cli/scenario_options.hpp"
#include "sim/cli/shell_word.hpp"
#include "sim/files/output_file.hpp"
#include "sim/system/analog/kinds.hpp"

namespace trigsim {
namespace {

class Spice final : public Command {
 public:
  std::string name() const override { return "spice"; }
  std::string summary() const override { return "Write a scenario's analog circuit for ngspice"; }

  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.required("-o,--output", "FILE.cir", output_, "Where the netlist goes");
    arguments.flag("--overwrite", overwrite_, "Replace a file of that name");
    arguments.example("trigsim spice analog --set analog.neurons=16 -o chip.cir");
  }

  int run() override {
    const Scenario scenario = scenario_.load();
    if (!overwrite_ && std::filesystem::is_regular_file(output_)) {
      throw InputError(output_, "exists already; choose another name, or add --overwrite");
    }
    std::ostringstream netlist;
    write_scenario_netlist(netlist, scenario);
    write_file(output_, netlist.view());
    if (scenario.real("analog.temperature") > 0) {
      fmt::print(stderr, "The netlist leaves out thermal noise.\n");
    }
    fmt::print(stderr, "Run it with: ngspice -b -r chip.raw {}\n", shell_word(output_));
    return exit_success;
  }

  std::string more_help() const override { return scenario_.help(); }

 private:
  ScenarioOptions scenario_;
  std::string output_;
  bool overwrite_ = false;
};

}  // namespace

std::unique_ptr<Command> spice_command() { return std::make_unique<Spice>(); }

}  // namespace trigsim
