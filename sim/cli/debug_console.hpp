#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sim/formats/line_reader.hpp"
#include "sim/system/debug/debugger.hpp"
#include "sim/system/driver.hpp"

namespace trigsim {

// Where the debugger's commands come from: a script, or else standard input. A fault in a command
// ends a script, but not a session on a terminal.
class DebugConsole {
 public:
  explicit DebugConsole(const std::string& script);

  void attach(TransputerNetwork& network);
  // Once the system is built.
  void start(System& system);
  Time next_stop() const { return debugger_->next_stop(); }
  // After each step of the run. It takes commands if the run has stopped or ended.
  void on_step(Time reached);
  // Whether the user ended the run.
  bool has_quit() const { return has_quit_; }

 private:
  std::optional<std::string> read_command();
  Debugger::Wish obey(const std::string& command);

  std::optional<LineReader> script_;
  std::unique_ptr<Debugger> debugger_;
  System* system_ = nullptr;
  bool has_quit_ = false;
};

}  // namespace trigsim
