#include "sim/system/spot/kinds.hpp"

#include "sim/system/spot/machine.hpp"

namespace trigsim {
namespace {

spot::Switchboard chosen_wiring(const Scenario& scenario) {
  if (scenario.has("network.wires")) return spot::own_wiring(scenario);
  const std::string& wiring = scenario.text("spot.wiring");
  const int workers = spot::workers_of(scenario);
  if (wiring == "groups") return spot::groups(workers, scenario.place("spot.workers"));
  if (wiring == "tree") return spot::tree(workers);
  const int columns = spot::columns_of(scenario);
  return spot::torus(columns, workers / columns);
}

SystemKind machine_kind() {
  const Schema own{
      {.name = "spot.wiring",
       .fallback = "groups",
       .help = "Wiring, unless network.wires gives it; a torus of one column is a ring",
       .choices = {"groups", "torus", "tree"}},
      spot::columns_key(),
      *find_key(network_settings(), "network.wires"),
  };
  const auto build = [](const SystemContext& context) {
    return std::make_unique<spot::Machine>(context, chosen_wiring(context.scenario));
  };
  return spot::kind("spot", "Your own firmware on SPOT", "survey.occ", own, build);
}

}  // namespace

std::vector<SystemKind> spot_kinds() {
  std::vector kinds{machine_kind(), spot::hopfield_kind(), spot::life_kind(), spot::line_kind()};
  for (const auto& more : {spot::ising_kinds(), spot::gas_kinds(), spot::learning_kinds()}) {
    kinds.insert(kinds.end(), more.begin(), more.end());
  }
  return kinds;
}

}  // namespace trigsim
