#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "models/base/time.hpp"

namespace trigsim {

class TransputerNetwork;

// Obeys the debugger's commands between the steps of a run. It only looks, so the run is the same
// with it as without.
class Debugger {
 public:
  enum class Wish { next_command, run, quit };

  struct Reply {
    std::string text;
    Wish wish = Wish::next_command;
  };

  virtual ~Debugger() = default;

  // Throws InputError for a command that cannot be obeyed.
  virtual Reply obey(std::string_view command) = 0;

  // The run must not pass this time without asking `should_stop`.
  virtual Time next_stop() const = 0;
  virtual bool should_stop() const = 0;
  // Call it whenever the run has stopped or ended. It returns why and where.
  virtual std::string stop() = 0;
  // The name of the chosen node.
  virtual const std::string& node_name() const = 0;
};

// `pause` is called, from within the kernel, when a node meets a reason to stop.
std::unique_ptr<Debugger> make_debugger(TransputerNetwork& network,
                                        const std::function<void()>& pause);

}  // namespace trigsim
