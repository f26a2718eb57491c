#include "sim/system/analog/kinds.hpp"

#include <fmt/format.h>

#include "sim/formats/netlist.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/trial_runner.hpp"

namespace trigsim {
namespace {

std::vector<ProblemKind> problem_kinds() {
  return {own_network_problem(), tour_problem(),   mass_problem(),  track_problem(),
          cluster_problem(),     memory_problem(), filter_problem()};
}

void write_first_trial(std::ostream& out, const Scenario& scenario, Problem& problem) {
  ChipSetup chip = chip_setup(scenario);
  problem.adjust(chip.design);
  Network network;
  problem.program(0, network);
  const Circuit circuit = chip.make(network);
  const Stimulus stimulus = stimulus_of(network, circuit);
  // The analysis lasts as long as our own run does.
  Transient run(circuit, stimulus, chip.solver, chip.noise(0));
  run.finish();
  write_netlist(out, circuit, stimulus, std::max(run.time(), circuit.tau));
}

}  // namespace

std::vector<SystemKind> analog_kinds() {
  std::vector<SystemKind> kinds;
  for (const ProblemKind& kind : problem_kinds()) {
    kinds.push_back({kind.name, kind.description,
                     join({kind.schema, chip_settings(), trial_settings()}),
                     [kind](const SystemContext& context) {
                       return std::make_unique<TrialRunner>(context, kind);
                     }});
  }
  return kinds;
}

void write_scenario_netlist(std::ostream& out, const Scenario& scenario) {
  std::vector<std::string> names;
  for (const ProblemKind& kind : problem_kinds()) {
    if (kind.name == scenario.text("system"))
      return write_first_trial(out, scenario, *kind.pose(scenario));
    names.push_back(kind.name);
  }
  throw scenario.error("system", fmt::format("has no single circuit to write; these do: {}",
                                             fmt::join(names, ", ")));
}

}  // namespace trigsim
