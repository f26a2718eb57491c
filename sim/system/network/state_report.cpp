#include "sim/system/network/state_report.hpp"

#include <fmt/format.h>

#include "sim/system/network/call_stack.hpp"
#include "sim/system/network/sites.hpp"

namespace trigsim {
namespace {

constexpr std::size_t most_nodes_shown = 128;
constexpr std::size_t most_processes_shown = 32;
constexpr std::size_t most_levels_shown = 16;

// Whether the compiler added this code: its arithmetic, or the processes that serve the screen.
bool is_built_in(Word address, const isa::LineMap& lines) {
  const isa::LineEntry* line = lines.line_at(address);
  return line != nullptr && lines.files[line->file].starts_with("runtime/");
}

std::string describe_fault(const Processor& processor, Word address, const isa::LineMap& lines) {
  const auto stack = call_stack(processor.memory(), lines, processor.state().wptr, address);
  for (const Activation& level : stack) {
    if (is_built_in(level.address, lines)) continue;
    if (level.address == address) break;
    return fmt::format("{}, within {}", place_of(lines, level.address),
                       stack.front().frame->routine);
  }
  return place_of(lines, address);
}

// A line of a library says little without the lines that led to it.
std::string describe_callers(const Process& process, const Memory& memory,
                             const isa::LineMap& lines) {
  const std::vector<Activation> stack = call_stack(memory, lines, process.wdesc, process.address);
  std::string text;
  for (std::size_t level = 1; level < std::min(stack.size(), most_levels_shown); ++level) {
    if (stack[level - 1].frame->parent) continue;
    text += "\n    called from " + place_of(lines, stack[level].address);
  }
  return text;
}

std::string describe_node(int number, const NodeDescription& node, Fabric& fabric) {
  const Processor& processor = fabric.node(number).settle();
  std::string text = fmt::format("\n{} ({}): {}", node.name, describe(node.config.chip).name,
                                 describe_status(processor, node.lines));
  if (processor.status() == Status::booting) return text;
  std::vector<Process> processes = find_processes(processor, node.lines);
  std::erase_if(processes, [&](const Process& process) {
    const bool rests = process.activity != Process::Activity::runs &&
                       process.activity != Process::Activity::is_ready;
    return rests && is_built_in(process.address, node.lines);
  });
  for (std::size_t shown = 0; const Process& process : processes) {
    if (shown++ == most_processes_shown) {
      return text + fmt::format("\n  and {} more", processes.size() - most_processes_shown);
    }
    text += fmt::format("\n  process #{:08X} at {} {}{}", process.wdesc,
                        place_of(node.lines, process.address),
                        describe_activity(process, number, processor.state(), fabric),
                        describe_callers(process, processor.memory(), node.lines));
  }
  return text;
}

}  // namespace

std::string describe_hard_channel(Word address, int node, const Fabric& fabric) {
  const Word index = (address - min_int) / 4;
  if (index >= layout::hard_channels) return {};
  if (index == layout::event_channel) return "the event pin";
  const int link = static_cast<int>(index) % links_per_chip;
  const std::string user = fabric.user_of({node, link});
  return fmt::format("link {} ({})", link, user.empty() ? "not wired" : "to " + user);
}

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
  std::string text = describe_hard_channel(channel.address, node, fabric);
  if (const Word bytes = state.transfers[index].count;
      bytes > 0 && index != layout::event_channel) {
    text.insert(text.size() - 1, fmt::format(", {} byte{}", bytes, bytes == 1 ? "" : "s"));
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
  const std::string_view verb = process.is_doubtful ? "probably waits" : "waits";
  switch (process.activity) {
    case Process::Activity::runs: return "is the current process";
    case Process::Activity::is_ready: return "is ready to run";
    case Process::Activity::inputs: return fmt::format("{} to input from {}", verb, list);
    case Process::Activity::outputs: return fmt::format("{} to output to {}", verb, list);
    case Process::Activity::chooses: return fmt::format("{} in an ALT for {}", verb, list);
    case Process::Activity::sleeps: break;
  }
  return fmt::format("waits for {}", list);
}

std::optional<std::string> describe_halt(const Processor& processor, const isa::LineMap& lines) {
  const Word iptr = processor.state().iptr;
  if (processor.status() == Status::halted_on_error) {
    return "halted on an error at " + describe_fault(processor, iptr - 1, lines);
  }
  if (processor.status() != Status::illegal_instruction) return std::nullopt;
  return fmt::format("met an instruction that a {} does not have, at {}",
                     describe(processor.chip()).name, place_of(lines, iptr));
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
