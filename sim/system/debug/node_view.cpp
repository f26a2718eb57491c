#include "sim/system/debug/node_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "models/isa/disassembly.hpp"
#include "sim/system/network/sites.hpp"
#include "sim/system/network/state_report.hpp"

namespace trigsim {
namespace {

using Activity = Process::Activity;

constexpr Word words_per_row = 4;

std::string real_text(Real real, bool is_double) {
  return with_host_type(
      is_double ? Precision::real64 : Precision::real32,
      [](auto number) { return fmt::to_string(number); }, real);
}

}  // namespace

NodeView::NodeView(int number, const NodeDescription& description, Fabric& fabric,
                   SourceText& source)
    : number_(number),
      description_(description),
      fabric_(fabric),
      source_(source),
      processor_(fabric.node(number).settle()) {
  if (processor_.status() == Status::booting) return;
  processes_ = find_processes(processor_, description.lines);
}

std::vector<Activation> NodeView::stack_of(const Process& process) const {
  return call_stack(memory(), description_.lines, process.wdesc, process.address);
}

std::string NodeView::position() const {
  std::string text = fmt::format("{} at cycle {}: ", description_.name, processor_.state().cycles);
  if (processes_.empty() || processes_.front().activity != Activity::runs) {
    const bool changes = processor_.status() == Status::running && !processor_.idle();
    return text +
           (changes ? "between processes" : describe_status(processor_, description_.lines)) + '\n';
  }
  const Word address = processes_.front().address;
  if (processor_.status() != Status::running) text += "halted at ";
  text += place_of(description_.lines, address) + '\n';
  return text +
         (description_.lines.line_at(address) ? source_around(address, 0) : code(address, 1));
}

std::string NodeView::registers() const {
  const State& state = processor_.state();
  std::string text;
  const auto show = [&](std::string_view name, Word value) {
    text += fmt::format("{:<9} #{:08X}  {}\n", name, value, as_signed(value));
  };
  text += fmt::format("iptr      #{:08X}\nwptr      #{:08X}\n", state.iptr, state.wptr);
  show("areg", state.areg);
  show("breg", state.breg);
  show("creg", state.creg);
  text += fmt::format("priority  {}\nerror     {}{}\n",
                      state.priority == layout::high_priority ? "high" : "low",
                      state.error ? "set" : "clear", state.halt_on_error ? ", and halts" : "");
  if (processor_.chip() == Chip::t800) {
    for (int depth = 0; depth < 3; ++depth) {
      text += fmt::format("f{}reg     {}\n", static_cast<char>('a' + depth),
                          real_text(state.fp[depth], state.fp_is_double[depth] != 0));
    }
    text += fmt::format("fp error  {}\n", state.fp_error != 0 ? "set" : "clear");
  }
  return text + fmt::format("cycles    {}, of which {} idle\n", state.cycles, state.idle_cycles);
}

std::string NodeView::name_of(const Process& process) const {
  const auto stack = stack_of(process);
  return stack.empty() ? fmt::format("#{:08X}", process.wdesc)
                       : process_name(stack, memory(), description_.lines);
}

std::string NodeView::process_list(std::size_t chosen) const {
  std::string text;
  for (std::size_t index = 0; const Process& process : processes_) {
    text += fmt::format("{} {}  {} at {} {}\n", index == chosen ? '*' : ' ', index,
                        name_of(process), place_of(description_.lines, process.address),
                        describe_activity(process, number_, processor_.state(), fabric_));
    ++index;
  }
  return text.empty() ? "no process\n" : text;
}

std::string NodeView::queue(const std::string& title, const std::vector<Word>& workspaces) const {
  std::string text = title + (workspaces.empty() ? ": empty\n" : ":\n");
  for (const Word workspace : workspaces) {
    for (const Process& process : processes_) {
      if ((process.wdesc & ~Word{3}) != workspace) continue;
      text += fmt::format(
          "  {} at {}{}\n", name_of(process), place_of(description_.lines, process.address),
          process.wake_time ? fmt::format(", until clock time {}", *process.wake_time) : "");
    }
  }
  return text;
}

std::string NodeView::queues() const {
  if (processor_.status() == Status::booting) return position();
  std::string text;
  for (const Word priority : {layout::high_priority, layout::low_priority}) {
    const std::string name = priority == layout::high_priority ? "high" : "low";
    text += queue("ready, " + name + " priority", ready_queue(processor_, priority));
    text += queue("timer, " + name + " priority", sleeping_queue(processor_, priority));
  }
  return text;
}

std::string NodeView::channels() const {
  std::map<Word, std::string> lines;
  for (const Process& process : processes_) {
    const std::string_view verb = process.activity == Activity::inputs    ? "to input"
                                  : process.activity == Activity::outputs ? "to output"
                                                                          : "in an ALT";
    for (Process::Channel channel : process.channels) {
      const auto names = channel_names(channel.address, stack_of(process), memory());
      if (!names.empty()) channel.name = names.back();
      lines[channel.address] =
          fmt::format("#{:08X}  {}: {} waits {} at {}\n", channel.address,
                      describe_channel(channel, number_, processor_.state(), fabric_),
                      name_of(process), verb, place_of(description_.lines, process.address));
    }
  }
  std::string text;
  for (const auto& entry : lines) text += entry.second;
  return text.empty() ? "no process waits on a channel\n" : text;
}

std::string NodeView::backtrace(std::span<const Activation> stack, std::size_t chosen) const {
  std::string text;
  for (std::size_t index = 0; index < stack.size(); ++index) {
    const Activation& level = stack[index];
    // A PAR or an INLINE call has no address of its own to come back to.
    const bool encloses = index > 0 && stack[index - 1].frame->parent;
    const std::string place =
        !encloses
            ? place_of(description_.lines, level.address)
            : (stack[index - 1].is_branch ? "a PAR in " : "inline in ") + level.frame->routine;
    text += fmt::format("{} {}  {}\n", index == chosen ? '*' : ' ', index, place);
  }
  return text;
}

std::string NodeView::source_around(Word address, int radius) const {
  const isa::LineEntry* entry = description_.lines.line_at(address);
  if (entry == nullptr) return fmt::format("#{:08X} has no source\n", address);
  const auto& lines = source_.lines_of(description_.lines.files[entry->file]);
  const int last = std::min(entry->line + radius, static_cast<int>(lines.size()));
  std::string text;
  for (int line = std::max(entry->line - radius, 1); line <= last; ++line) {
    text += fmt::format("{} {:4}  {}\n", line == entry->line ? '>' : ' ', line, lines[line - 1]);
  }
  return text;
}

std::string NodeView::code(Word address, Word instructions) const {
  std::string text;
  for (Word shown = 0; shown < instructions; ++shown) {
    const auto one =
        isa::disassemble_one(memory().read(address, isa::longest_instruction), address);
    text += fmt::format("  #{:08X}  {}{}\n", address, one.text,
                        one.target ? "  -- " + place_of(description_.lines, *one.target) : "");
    address += one.length;
  }
  return text;
}

std::string NodeView::words(Word address, Word count) const {
  std::string text;
  for (Word index = 0; index < count; ++index) {
    const Word at = (address & ~Word{3}) + 4 * index;
    if (index % words_per_row == 0) text += fmt::format("#{:08X}:", at);
    text += fmt::format(" #{:08X}", memory().word(at));
    if (index % words_per_row == words_per_row - 1 || index == count - 1) text += '\n';
  }
  return text;
}

}  // namespace trigsim
