#include "sim/system/network/network_system.hpp"

#include "sim/system/network/kinds.hpp"
#include "sim/system/network/settings.hpp"

namespace trigsim {

NetworkSystem::NetworkSystem(const SystemContext& context, NetworkDescription description,
                             host::Options options)
    : results_(context.results),
      network_("network", std::move(description), std::move(options), context, *this) {
  // With no detector, the firmware's marks are the run's events.
  network_.exchange().on_mark([this](const host::Mark& mark) {
    if (marks_ == 0) results_.events.row({"event", "mark", "value", "time_ns"});
    results_.events.row({marks_++, mark.name, std::int64_t{mark.value}, mark.time});
  });
  network_.exchange().on_block([this](const host::Block& block) {
    results_.set("blocks." + block.name,
                 std::vector<std::int64_t>(block.words.begin(), block.words.end()));
  });
}

void NetworkSystem::report() { network_.report(results_); }

SystemKind network_kind() {
  const auto build = [](const SystemContext& context) {
    return std::make_unique<NetworkSystem>(context, describe_network(context.scenario),
                                           host_options(context.scenario));
  };
  return {"network", "Your own firmware on a network of transputers", network_settings(), build,
          true};
}

}  // namespace trigsim
