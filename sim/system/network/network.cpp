#include "sim/system/network/network.hpp"

#include <fmt/format.h>

#include <utility>

#include "sim/modules/host.hpp"
#include "sim/modules/socket_host.hpp"
#include "sim/system/network/boot_watch.hpp"
#include "sim/system/network/state_report.hpp"

namespace trigsim {
namespace {

// INMOS's run-time systems size their heap and stack by this variable.
host::Options with_board_size(host::Options options, const NetworkDescription& network) {
  const Word bytes = network.nodes.at(network.host.unit).config.memory_bytes;
  options.environment.try_emplace("IBOARDSIZE", fmt::format("#{:X}", bytes));
  return options;
}

Results::Value summary_value(const host::ResultValue& value) {
  if (const auto* words = std::get_if<host::Words>(&value)) {
    return std::vector<std::int64_t>(words->begin(), words->end());
  }
  if (const auto* real = std::get_if<double>(&value)) return *real;
  return std::get<std::int64_t>(value);
}

}  // namespace

TransputerNetwork::TransputerNetwork(const sc_core::sc_module_name& name,
                                     NetworkDescription description, host::Options options,
                                     const SystemContext& context, System& system)
    : sc_module(name),
      scenario_(context.scenario),
      system_(system),
      patience_(scenario_.time("network.patience")),
      description_(std::move(description)),
      server_(with_board_size(std::move(options), description_)),
      fabric_(description_, context.engine, context.scope) {
  attach_host(context.scope.child("host"));
  for (const Wire& wire : description_.wires) fabric_.wire(wire);
  provide_lists();

  SC_METHOD(on_halt);
  for (const auto& entry : description_.nodes) sensitive << node(entry.first).halted_event();
  dont_initialize();
  if (context.on_network) context.on_network(*this);
}

TransputerNetwork::~TransputerNetwork() = default;

void TransputerNetwork::attach_host(const Scope& scope) {
  const FreeLink root = fabric_.claim(description_.host, "the host", "");
  if (description_.host_socket.empty()) {
    host_ = std::make_unique<Host>("host", root.speed, description_.boot_file, server_, scope);
    host_->on_request = [this] { on_request(); };
    host_->on_fault = [this](const std::string& cause) {
      system_.end(explained(Ending::error_halt, cause));
    };
    // What our own compiler has just made needs no watching.
    if (description_.nodes.at(description_.host.unit).lines.files.empty()) {
      boot_watch_ =
          std::make_unique<BootWatch>("boot_watch", node(description_.host.unit), host_->link,
                                      description_.boot_file.size(), host_->on_fault);
    }
  } else {
    socket_host_ = std::make_unique<SocketHost>("host", root.speed, description_.boot_file,
                                                description_.host_socket);
    socket_host_->on_close = [this] { system_.end(); };
  }
  fabric_.join(host_ ? host_->link : socket_host_->link, root.port, "host-" + root.name,
               scope.child("link"));
}

void TransputerNetwork::provide_lists() {
  for (const UserConstant& constant : scenario_.constants()) {
    const auto* list = std::get_if<std::vector<std::int64_t>>(&constant.value);
    if (list == nullptr) continue;
    for (const std::int64_t item : *list) {
      if (std::in_range<std::int32_t>(item)) continue;
      throw InputError(constant.place,
                       fmt::format("{}: {} does not fit an INT", constant.name, item));
    }
    exchange().provide(constant.name, {list->begin(), list->end()});
  }
}

TransputerNetwork::FreeLink TransputerNetwork::claim(const LinkAddress& address,
                                                     const std::string& place) {
  return fabric_.claim(address, "a device", place);
}

TransputerNetwork::FreeLink TransputerNetwork::claim_for_device(int index) {
  const std::string key = fmt::format("device.{}.link", index);
  const std::string place = scenario_.place(key);
  const std::string& kind = scenario_.text(fmt::format("device.{}.kind", index));
  return fabric_.claim(parse_link(scenario_.text(key), place), "the " + kind, place);
}

void TransputerNetwork::on_request() {
  if (boot_watch_) boot_watch_->stop();
  const std::optional<Time> polling_since = server_.polling_in_vain_since();
  if (const auto status = server_.exit_status()) {
    system_.end({.guest_status = *status});
  } else if (server_.options().interrupted()) {
    // At once, or the guest would take an abandoned wait for the end of its input.
    system_.end({Ending::interrupted, "the results so far are kept"});
  } else if (server_.insists_on_key()) {
    system_.end({Ending::deadlock, "the program waits for a key, but its input has ended"});
  } else if (polling_since && now() - *polling_since >= patience_) {
    system_.end({Ending::deadlock,
                 fmt::format("the program's input has ended, and for {} it has only polled for a "
                             "key (network.patience sets this limit)",
                             scenario_.text("network.patience"))});
  }
}

void TransputerNetwork::on_halt() {
  for (const auto& [number, description] : description_.nodes) {
    const Processor& processor = node(number).settle();
    if (const auto halt = describe_halt(processor, description.lines)) {
      system_.end(explained(Ending::error_halt, description.name + " " + *halt));
      return;
    }
  }
}

Outcome TransputerNetwork::deadlock() {
  std::string headline = "every process is waiting, and none can be woken";
  if (boot_watch_ && !host_->has_served()) {
    headline += "; the boot file may be cut short, or built for another network";
  }
  return explained(Ending::deadlock, headline);
}

Outcome TransputerNetwork::explained(Ending ending, const std::string& headline) {
  std::string text = headline;
  if (host_) text += "\nhost: " + host_->activity();
  return {ending, text + describe_nodes(description_, fabric_)};
}

void TransputerNetwork::report(Results& results) {
  for (const auto& [number, description] : description_.nodes) {
    const Statistics& statistics = node(number).settle().statistics();
    results.nodes.push_back(
        {description.name, statistics.cycles, statistics.idle_cycles, statistics.instructions});
  }
  for (LinkResult& link : fabric_.traffic()) results.links.push_back(std::move(link));
  for (const auto& [name, value] : exchange().results()) {
    results.set("results." + name, summary_value(value));
  }
  for (const auto& [name, picture] : exchange().pictures()) {
    results.pictures.push_back(
        {.title = name, .cells = {picture.width, {picture.pixels.begin(), picture.pixels.end()}}});
  }
}

}  // namespace trigsim
