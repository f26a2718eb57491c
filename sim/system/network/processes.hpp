#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/isa/program.hpp"
#include "models/transputer/processor.hpp"

namespace trigsim {

// A process, as found in a processor's registers, queues and channel words.
struct Process {
  enum class Activity { runs, is_ready, inputs, outputs, chooses, sleeps };

  struct Channel {
    Word address = 0;
    std::string name;  // empty when the source is not known
  };

  Word wdesc = 0;
  Word address = 0;  // within the instruction that it is at
  Activity activity = Activity::runs;
  std::vector<Channel> channels;  // those that it waits on; several in an ALT
  std::optional<Word> wake_time;
  bool is_doubtful = false;  // some of its channels may be mere pointers to its workspace
};

// A chip keeps no list of the processes that wait on its internal channels, so they are found by a
// search of memory. Without `lines`, those of high priority are doubtful. The current one is first.
std::vector<Process> find_processes(const Processor& processor, const isa::LineMap& lines);

// The workspaces in a run queue or a timer queue, from its front.
std::vector<Word> ready_queue(const Processor& processor, Word priority);
std::vector<Word> sleeping_queue(const Processor& processor, Word priority);

}  // namespace trigsim
