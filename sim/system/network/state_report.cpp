#include "sim/system/network/state_report.hpp"

#include <fmt/format.h>

#include "sim/system/network/processes.hpp"

namespace trigsim {
namespace {

constexpr std::size_t most_nodes_shown = 128;
constexpr std::size_t most_processes_shown = 32;

std::string describe_status(const Processor& processor, const isa::LineMap& lines) {
  if (const auto halt = describe_halt(processor, lines)) return *halt;
  const std::string flag = processor.state().error ? ", with its error flag set" : "";
  switch (processor.status()) {
    case Status::booting:
      if (processor.state().boot.step == BootState::Step::control) return "waits to be booted";
      return "waits for the rest of a bootstrap, peek or poke";
    case Status::analysed: return "stopped for analysis";
    case Status::in_reset: return "held in reset";
    default: return (processor.idle() ? "idle" : "running") + flag;
  }
}

std::string describe_channel(const Process::Channel& channel, int node, const State& state,
                             const Fabric& fabric) {
  const Word index = (channel.address - min_int) / 4;
  if (index >= layout::hard_channels) {
    return channel.name.empty() ? fmt::format("the channel at #{:08X}", channel.address)
                                : channel.name;
  }
  std::string text = "the event pin";
  if (index != layout::event_channel) {
    const int link = static_cast<int>(index) % links_per_chip;
    const std::string user = fabric.user_of({node, link});
    const Word bytes = state.transfers[index].count;
    text = fmt::format("link {} ({}{})", link, user.empty() ? "not wired" : "to " + user,
                       bytes == 0 ? "" : fmt::format(", {} byte{}", bytes, bytes == 1 ? "" : "s"));
  }
  return channel.name.empty() ? text : channel.name + ", " + text;
}

std::string describe_activity(const Process& process, int node, const State& state,
                              const Fabric& fabric) {
  std::vector<std::string> waits;
  waits.reserve(process.channels.size() + 1);
  for (const Process::Channel& channel : process.channels) {
    waits.push_back(describe_channel(channel, node, state, fabric));
  }
  if (process.wake_time) waits.push_back(fmt::format("clock time {}", *process.wake_time));
  const std::string list = fmt::to_string(
      fmt::join(waits, process.activity == Process::Activity::chooses ? "; " : " or "));
  switch (process.activity) {
    case Process::Activity::runs: return "is the current process";
    case Process::Activity::is_ready: return "is ready to run";
    case Process::Activity::inputs: return fmt::format("waits to input from {}", list);
    case Process::Activity::outputs: return fmt::format("waits to output to {}", list);
    case Process::Activity::chooses: return fmt::format("waits in an ALT for {}", list);
    case Process::Activity::sleeps: break;
  }
  return fmt::format("waits for {}", list);
}

std::string describe_node(int number, const NodeDescription& node, Fabric& fabric) {
  const Processor& processor = fabric.node(number).settle();
  std::string text = fmt::format("\n{} ({}): {}", node.name, describe(node.config.chip).name,
                                 describe_status(processor, node.lines));
  if (processor.status() == Status::booting) return text;
  const std::vector<Process> processes = find_processes(processor, node.lines);
  for (std::size_t shown = 0; const Process& process : processes) {
    if (shown++ == most_processes_shown) {
      return text + fmt::format("\n  and {} more", processes.size() - most_processes_shown);
    }
    text +=
        fmt::format("\n  process #{:08X} at {} {}{}", process.wdesc,
                    node.lines.describe(process.address), process.is_doubtful ? "probably " : "",
                    describe_activity(process, number, processor.state(), fabric));
  }
  return text;
}

}  // namespace

std::optional<std::string> describe_halt(const Processor& processor, const isa::LineMap& lines) {
  const Word iptr = processor.state().iptr;
  if (processor.status() == Status::halted_on_error) {
    return "halted on an error at " + lines.describe(iptr - 1);
  }
  if (processor.status() != Status::illegal_instruction) return std::nullopt;
  return fmt::format("met an instruction that a {} does not have, at {}",
                     describe(processor.chip()).name, lines.describe(iptr));
}

std::string describe_nodes(const NetworkDescription& network, Fabric& fabric) {
  std::string text;
  for (std::size_t shown = 0; const auto& [number, node] : network.nodes) {
    if (shown++ == most_nodes_shown) {
      return text + fmt::format("\nand {} more nodes", network.nodes.size() - most_nodes_shown);
    }
    text += describe_node(number, node, fabric);
  }
  return text;
}

}  // namespace trigsim
