#include "sim/system/spot/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/system/spot/activity_report.hpp"

namespace trigsim::spot {
namespace {

NetworkDescription describe(const Scenario& scenario, const Switchboard& wiring,
                            FirmwareConstants constants) {
  constants.merge(wiring.constants());
  NetworkDescription network = describe_network(scenario, std::move(constants));
  const int last = network.nodes.rbegin()->first;
  if (last > most_boards || last + 1 != std::ssize(network.nodes)) {
    throw scenario.error(
        "network.firmware",
        fmt::format("SPOT has the master and up to {} boards: number the processors from 0, "
                    "without gaps; there are {} here, up to number {}",
                    most_boards, network.nodes.size(), last));
  }
  return network;
}

// Firmware with a PLACED PAR of its own may have wired the machine otherwise. Names the nodes.
Switchboard adopt_wiring(Switchboard wiring, NetworkDescription& network) {
  const auto is_wired = [&](const Wire& wanted) {
    return std::ranges::any_of(network.wires,
                               [&](const Wire& wire) { return wire.joins(wanted.a, wanted.b); });
  };
  if (wiring.wires.size() != network.wires.size() || !std::ranges::all_of(wiring.wires, is_wired)) {
    wiring = loose_boards(std::ssize(network.nodes) - 1);
    wiring.wires = network.wires;
  }
  for (auto& [number, node] : network.nodes) node.name = wiring.nodes.at(number).name;
  return wiring;
}

Schema machine_settings(const std::string& firmware) {
  Schema network = network_settings("spot/" + firmware);
  std::erase_if(network, [](const Key& key) {
    return std::ranges::count(
               std::array{"network.shape", "network.wiring", "network.wires", "network.host",
                          "network.node.N.name", "network.crossbar.N.routes"},
               key.name) > 0;
  });
  Key& board_memory = *std::ranges::find(network, "network.memory", &Key::name);
  Key master_memory = board_memory;
  board_memory.fallback = "256KiB";
  board_memory.help = "Memory of each board, the on-chip RAM included";
  master_memory.name = "network.node.0.memory";
  master_memory.help = "Memory of the master";
  return join(
      {{count_key("spot.workers", 18, "Boards that share the work", 1, most_boards), master_memory},
       network});
}

}  // namespace

Machine::Machine(const SystemContext& context, const Switchboard& wiring,
                 FirmwareConstants constants)
    : Machine(context, wiring, describe(context.scenario, wiring, std::move(constants))) {}

Machine::Machine(const SystemContext& context, const Switchboard& wiring,
                 NetworkDescription description)
    : scenario_(context.scenario),
      results_(context.results),
      wiring_(adopt_wiring(wiring, description)),
      network_("network", std::move(description), host_options(scenario_), context, *this),
      meter_(network_, std::ssize(wiring_.nodes), wiring_.wires) {
  at_start_.nodes.resize(wiring_.nodes.size());
  at_start_.channels.resize(2 * wiring_.wires.size());
  network_.exchange().on_mark([this](const host::Mark& mark) { note(mark); });
  network_.exchange().on_block([this](const host::Block& block) { receive(block); });
}

void Machine::provide(const std::string& name, host::Words words) {
  network_.exchange().provide(name, std::move(words));
}

void Machine::receive(const host::Block& block) {
  results_.set("blocks." + block.name,
               std::vector<std::int64_t>(block.words.begin(), block.words.end()));
}

void Machine::note(const host::Mark& mark) {
  if (mark.name == "start") at_start_ = meter_.read();
  if (mark.name != "stop") return;
  Activity at_stop = meter_.read();
  timed_.add(at_start_, at_stop);
  last_interval_ = {mark.value, at_stop.elapsed - at_start_.elapsed};
  updates_ += mark.value;
  at_start_ = std::move(at_stop);
}

void Machine::report() {
  report_model();
  network_.report(results_);
  report_activity(updates_ > 0 ? timed_ : meter_.read(), wiring_, updates_, results_);
}

SystemKind kind(std::string name, std::string description, const std::string& firmware,
                const Schema& settings, SystemFactory build) {
  return {std::move(name), std::move(description), join({settings, machine_settings(firmware)}),
          std::move(build), true};
}

int workers_of(const Scenario& scenario) { return scenario.integer("spot.workers"); }

Key columns_key() {
  return count_key("spot.columns", 1, "Columns of the torus of workers; 1 makes a ring", 1,
                   most_boards);
}

int columns_of(const Scenario& scenario) {
  const int columns = scenario.integer("spot.columns");
  if (workers_of(scenario) % columns == 0) return columns;
  throw scenario.error("spot.columns", fmt::format("{} workers do not make {} equal columns",
                                                   workers_of(scenario), columns));
}

Key count_key(std::string name, int fallback, std::string help, int min, int max) {
  return {std::move(name), Type::integer,       std::to_string(fallback),
          std::move(help), std::to_string(min), std::to_string(max)};
}

Key fraction_key(std::string name, std::string fallback, std::string help) {
  return {std::move(name), Type::real, std::move(fallback), std::move(help), "0", "1"};
}

}  // namespace trigsim::spot
