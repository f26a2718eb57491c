#include <fmt/core.h>

#include "sim/modules/analog_board.hpp"
#include "sim/modules/link_pins.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/kinds.hpp"
#include "sim/system/network/network.hpp"
#include "sim/system/network/settings.hpp"

namespace trigsim {
namespace {

BytePort::Config port_config(const Scenario& scenario) {
  return {.neurons = int_of(scenario, "analog.neurons"),
          .response = amplifier_response(scenario),
          .gain = scenario.real("analog.gain"),
          .unit = scenario.real("analog.unit"),
          .chip = chip_setup(scenario)};
}

int only_device(const Scenario& scenario) {
  const std::vector<int> devices = scenario.indices("device");
  if (devices.size() == 1) return devices.front();
  throw scenario.error("system", "needs one [[device]], of kind analog-chip");
}

// Transputers whose firmware programs, starts and reads one analog chip.
class LinkedChip final : public System {
 public:
  explicit LinkedChip(const SystemContext& context)
      : results_(context.results),
        network_("network",
                 describe_network(context.scenario,
                                  {{"analog.neurons", context.scenario.integer("analog.neurons")}}),
                 host_options(context.scenario), context, *this),
        link_(network_.claim_for_device(only_device(context.scenario))),
        pins_("pins", context.scope.child(link_.name)),
        board_("board", link_.speed, port_config(context.scenario), context.scope.child("chip")) {
    link_.port.bind(pins_);
    pins_.link_out(to_chip_);
    board_.link_in(to_chip_);
    board_.link_out(from_chip_);
    pins_.link_in(from_chip_);
  }

  void report() override {
    network_.report(results_);
    results_.links.push_back({link_.name + "-chip", board_.bytes_received() + board_.bytes_sent()});
    Chart chart{.title = "Time for each command to the chip",
                .caption = "The mean, from its first byte to its last in or out.",
                .style = Chart::Style::bars,
                .y = {"Time (µs)", true},
                .series = {{"Mean"}}};
    for (std::size_t command = 0; command < board_.usage().size(); ++command) {
      const auto& [count, time] = board_.usage()[command];
      if (count == 0) continue;
      const std::string_view name = BytePort::command_names[command];
      results_.set(fmt::format("chip.{}.count", name), count);
      results_.set(fmt::format("chip.{}.mean_ns", name), in_nanoseconds(time / count));
      chart.categories.emplace_back(name);
      chart.series[0].y.push_back(in_seconds(time / count) * 1e6);
    }
    results_.charts.push_back(std::move(chart));
  }

 private:
  Outcome starved() override { return network_.deadlock(); }

  Results& results_;
  TransputerNetwork network_;
  TransputerNetwork::FreeLink link_;
  LinkPins pins_;
  AnalogBoard board_;
  sc_core::sc_signal<bool> to_chip_{"to_chip"}, from_chip_{"from_chip"};
};

}  // namespace

SystemKind analog_link_kind() {
  const Schema keys{
      ranged_key("analog.neurons", Type::integer, "64", "1", "1024", "Neurons on the chip"),
      ranged_key("analog.unit", Type::real, "0.015625", ">0", "1e6",
                 "The weight, bias or input that a byte of 1 stands for")};
  return {"analog-link", "A transputer loads, starts and reads the analog chip over a link",
          join({keys, amplifier_settings(), chip_settings(), network_settings("analog-link.occ"),
                device_settings({"analog-chip"})}),
          build_system<LinkedChip>, true};
}

}  // namespace trigsim
