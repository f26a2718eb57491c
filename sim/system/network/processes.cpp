#include "sim/system/network/processes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/system/network/call_stack.hpp"

namespace trigsim {
namespace {

using namespace layout;
using namespace isa::literals;
using Activity = Process::Activity;

// A guest can tie its queues into loops.
constexpr std::size_t longest_walk = 4096;

constexpr Word workspace_of(Word wdesc) { return wdesc & ~Word{3}; }

bool is_workspace(Word wdesc, const Memory& memory) {
  return (wdesc & 2) == 0 && wdesc > saved_ereg && wdesc - min_int < memory.size();
}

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
    std::ranges::sort(processes, {}, [](const Process& process) {
      return std::pair(process.activity != Activity::runs, process.wdesc);
    });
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
      for (const Word wptr : ready_queue(processor_, priority)) {
        note(wptr | priority, Activity::is_ready).address = memory_.word(wptr + iptr_slot);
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
      for (const Word wptr : sleeping_queue(processor_, priority)) {
        note(wptr | priority, Activity::sleeps).wake_time = memory_.word(wptr + time_slot);
      }
    }
  }

  // What the process would be doing, if this word were its descriptor in a channel.
  std::optional<Activity> wait_of(Word wdesc) const {
    if (!is_workspace(wdesc, memory_)) return std::nullopt;
    const Word last = saved_address(wdesc);
    const auto op_at = [&](Word start) {
      const isa::Decoded decoded = decode_at(memory_, start);
      return start + decoded.length == last + 1 ? decoded.op : std::nullopt;
    };
    const auto op = op_at(last - 1) ? op_at(last - 1) : op_at(last);
    if (op == "in"_op) return Activity::inputs;
    if (op == "out"_op || op == "outbyte"_op || op == "outword"_op) return Activity::outputs;
    const bool in_alt = memory_.word(workspace_of(wdesc) + alt_state_slot) == alt_waiting;
    if (in_alt && (op == "altwt"_op || op == "taltwt"_op)) return Activity::chooses;
    return std::nullopt;
  }

  // As the process knows it, and as it was declared: "in = ring[2]".
  std::string channel_name(Word channel, Word wdesc) const {
    const auto names =
        channel_names(channel, call_stack(memory_, lines_, wdesc, saved_address(wdesc)), memory_);
    if (names.empty()) return {};
    return names.front() == names.back() ? names.front() : names.front() + " = " + names.back();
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

std::vector<Word> ready_queue(const Processor& processor, Word priority) {
  const State& state = processor.state();
  std::vector<Word> queue;
  for (Word wptr = state.front[priority]; queue.size() < longest_walk && wptr != not_process;) {
    queue.push_back(wptr);
    wptr = wptr == state.back[priority] ? not_process : processor.memory().word(wptr + link_slot);
  }
  return queue;
}

std::vector<Word> sleeping_queue(const Processor& processor, Word priority) {
  const Memory& memory = processor.memory();
  std::vector<Word> queue;
  Word wptr = memory.word(timer_queue(priority));
  for (; queue.size() < longest_walk && is_workspace(wptr, memory);
       wptr = memory.word(wptr + timer_link_slot)) {
    queue.push_back(wptr);
  }
  return queue;
}

}  // namespace trigsim
