#include "sim/system/network/processes.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace trigsim {
namespace {

using namespace layout;
using namespace isa::literals;
using Activity = Process::Activity;

// A guest can tie its queues and its call frames into loops.
constexpr int longest_walk = 4096;

constexpr Word workspace_of(Word wdesc) { return wdesc & ~Word{3}; }

class Search {
 public:
  Search(const Processor& processor, const isa::LineMap& lines)
      : processor_(processor), memory_(processor.memory()), lines_(lines) {}

  std::vector<Process> run() {
    find_runnable();
    find_on_hard_channels();
    find_on_soft_channels();
    find_sleepers();
    std::vector<Process> processes;
    processes.reserve(found_.size());
    for (auto& entry : found_) processes.push_back(std::move(entry.second));
    return processes;
  }

 private:
  Word saved_address(Word wdesc) const { return memory_.word(workspace_of(wdesc) + iptr_slot) - 1; }

  Process& note(Word wdesc, Activity activity) {
    const Process process{wdesc, saved_address(wdesc), activity};
    return found_.try_emplace(workspace_of(wdesc), process).first->second;
  }

  void find_runnable() {
    const State& state = processor_.state();
    if (!state.descheduled) {
      const bool has_passed_it = state.status == Status::halted_on_error;
      note(state.wptr | state.priority, Activity::runs).address =
          state.iptr - (has_passed_it ? 1 : 0);
    }
    const Word interrupted = memory_.word(saved_wdesc);
    if (state.priority == high_priority && interrupted != nothing_interrupted &&
        (memory_.word(saved_status) & leaving_bit) == 0) {
      note(interrupted, Activity::is_ready).address = memory_.word(saved_iptr);
    }
    for (const Word priority : {high_priority, low_priority}) {
      Word wptr = state.front[priority];
      for (int step = 0; step < longest_walk && wptr != not_process; ++step) {
        note(wptr | priority, Activity::is_ready);
        wptr = wptr == state.back[priority] ? not_process : memory_.word(wptr + link_slot);
      }
    }
  }

  void find_on_hard_channels() {
    for (int channel = 0; channel < hard_channels; ++channel) {
      const Word address = channel_address(channel);
      const Word wdesc = memory_.word(address);
      std::optional<Activity> activity = wait_of(wdesc);
      if (!activity) continue;
      if (activity != Activity::chooses) {
        activity = channel < first_input_channel ? Activity::outputs : Activity::inputs;
      }
      note(wdesc, *activity).channels.push_back({address, channel_name(address, wdesc)});
    }
  }

  void find_on_soft_channels() {
    std::vector<Word> doubtful;
    const Word end = min_int + memory_.size();
    for (Word address = describe(processor_.chip()).mem_start; address != end; address += 4) {
      const Word wdesc = memory_.word(address);
      const std::optional<Activity> activity = wait_of(wdesc);
      if (!activity) continue;
      const std::string name = channel_name(address, wdesc);
      // At high priority, any pointer to a workspace looks like a waiting process.
      if (name.empty() && (wdesc & low_priority) == 0) {
        if (lines_.frames.empty()) doubtful.push_back(address);
        continue;
      }
      Process& process = note(wdesc, *activity);
      const bool takes_more = activity == Activity::chooses || process.channels.empty();
      if (process.activity == *activity && takes_more) process.channels.push_back({address, name});
    }
    // The words just below a workspace point to workspaces too, but are never channels.
    std::set<Word> workspaces;
    for (const Word address : doubtful) workspaces.insert(memory_.word(address));
    for (const auto& entry : found_) workspaces.insert(entry.first);
    for (const Word address : doubtful) {
      if (!workspaces.contains(address - link_slot) &&
          !workspaces.contains(address - pointer_slot)) {
        add_doubtful(address);
      }
    }
  }

  void add_doubtful(Word channel) {
    const Word wdesc = memory_.word(channel);
    const bool is_known = found_.contains(wdesc) && !found_.at(wdesc).is_doubtful;
    Process& process = note(wdesc, *wait_of(wdesc));
    if (is_known && process.activity != Activity::chooses) return;
    process.is_doubtful = true;
    process.channels.push_back({channel});
  }

  void find_sleepers() {
    for (const Word priority : {high_priority, low_priority}) {
      Word wptr = memory_.word(timer_queue(priority));
      for (int step = 0; step < longest_walk && is_workspace(wptr); ++step) {
        note(wptr | priority, Activity::sleeps).wake_time = memory_.word(wptr + time_slot);
        wptr = memory_.word(wptr + timer_link_slot);
      }
    }
  }

  bool is_workspace(Word wdesc) const {
    return (wdesc & 2) == 0 && wdesc > saved_ereg && wdesc - min_int < memory_.size();
  }

  // What the process would be doing, if this word were its descriptor in a channel.
  std::optional<Activity> wait_of(Word wdesc) const {
    if (!is_workspace(wdesc)) return std::nullopt;
    const Word last = saved_address(wdesc);
    const auto op_at = [&](Word start) {
      const isa::Decoded decoded =
          isa::decode([&](Word index) { return memory_.byte(start + index); });
      return start + decoded.length == last + 1 ? decoded.op : std::nullopt;
    };
    const auto op = op_at(last - 1) ? op_at(last - 1) : op_at(last);
    if (op == "in"_op) return Activity::inputs;
    if (op == "out"_op || op == "outbyte"_op || op == "outword"_op) return Activity::outputs;
    const bool in_alt = memory_.word(workspace_of(wdesc) + alt_state_slot) == alt_waiting;
    if (in_alt && (op == "altwt"_op || op == "taltwt"_op)) return Activity::chooses;
    return std::nullopt;
  }

  // The name that the process knows the channel by, or else that one of its callers does.
  std::string channel_name(Word channel, Word wdesc) const {
    Word wptr = workspace_of(wdesc);
    Word address = saved_address(wdesc);
    const isa::Frame* frame = lines_.frame_at(address);
    for (int step = 0; step < longest_walk && frame != nullptr; ++step) {
      for (const isa::Variable& variable : frame->variables) {
        if (!variable.is_channel || !variable.scope.contains(address)) continue;
        const Word offset = channel - address_of(variable, wptr);
        if (offset >= std::max<Word>(variable.bytes, 4)) continue;
        const bool is_array = variable.type.starts_with('[');
        return is_array ? fmt::format("{}[{}]", variable.name, offset / 4) : variable.name;
      }
      if (frame->parent) {
        wptr = frame->parent_link_offset ? memory_.word(wptr + 4 * *frame->parent_link_offset)
                                         : wptr + 4 * frame->words;
        frame = &lines_.frames[*frame->parent];
      } else {
        address = memory_.word(wptr + 4 * frame->words) - 1;
        wptr += 4 * (frame->words + 4);
        frame = lines_.frame_at(address);
      }
    }
    return {};
  }

  Word address_of(const isa::Variable& variable, Word wptr) const {
    using Storage = isa::Variable::Storage;
    const Word slot = (variable.storage == Storage::placed ? min_int : wptr) + 4 * variable.offset;
    return variable.storage == Storage::pointer ? memory_.word(slot) : slot;
  }

  const Processor& processor_;
  const Memory& memory_;
  const isa::LineMap& lines_;
  std::map<Word, Process> found_;  // by workspace
};

}  // namespace

std::vector<Process> find_processes(const Processor& processor, const isa::LineMap& lines) {
  return Search(processor, lines).run();
}

}  // namespace trigsim
