#include "sim/cli/debug_console.hpp"

#include <editline/readline.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "sim/cli/interrupt.hpp"
#include "sim/report/table.hpp"
#include "sim/scenario/quantity.hpp"

namespace trigsim {
namespace {

using Wish = Debugger::Wish;

// The guest writes to the same descriptor.
void say(const std::string& text) {
  fmt::print("{}", printable(text));
  std::fflush(stdout);
}

std::string headline(const std::optional<Outcome>& outcome, Time time) {
  const std::string when = format_number(in_seconds(time), Type::time);
  if (!outcome) return fmt::format("Stopped at {}\n", when);
  const std::string reason = outcome->reason.substr(0, outcome->reason.find('\n'));
  return fmt::format("The run ended at {}: {}{}\n", when, name_of(outcome->ending),
                     reason.empty() ? "" : ": " + reason);
}

}  // namespace

DebugConsole::DebugConsole(const std::string& script) {
  if (!script.empty()) {
    script_.emplace(script);
  } else if (isatty(STDIN_FILENO) == 0) {
    script_.emplace("/dev/stdin");
  }
}

void DebugConsole::attach(TransputerNetwork& network) {
  debugger_ = make_debugger(network, [this] { system_->pause(); });
}

void DebugConsole::start(System& system) {
  if (!debugger_) throw InputError("debug", "this scenario runs no firmware");
  system_ = &system;
}

void DebugConsole::on_step(Time reached) {
  const bool breaks_in = !script_ && interrupted();
  if (breaks_in) forget_interrupt();
  if (!breaks_in && !system_->outcome() && !debugger_->should_stop()) return;
  say(headline(system_->outcome(), reached));
  say(debugger_->stop());
  for (Wish wish = Wish::next_command; wish != Wish::run;) {
    const std::optional<std::string> command = read_command();
    wish = command ? obey(*command) : Wish::quit;
    if (wish != Wish::quit) continue;
    has_quit_ = !system_->outcome();
    system_->end({Ending::interrupted, "the debugger quit"});
    return;
  }
}

std::optional<std::string> DebugConsole::read_command() {
  const std::string prompt = fmt::format("({}) ", debugger_->node_name());
  if (script_) {
    if (!script_->advance()) return std::nullopt;
    say(fmt::format("{}{}\n", prompt, script_->line()));
    return std::string(script_->line());
  }
  const std::unique_ptr<char, void (*)(void*)> line(readline(prompt.c_str()), std::free);
  if (!line) say("\n");
  if (interrupted()) return forget_interrupt(), "";
  if (!line) return std::nullopt;
  if (*line != '\0') add_history(line.get());
  return line.get();
}

Wish DebugConsole::obey(const std::string& command) {
  try {
    const Debugger::Reply reply = debugger_->obey(command);
    say(reply.text);
    if (reply.wish != Wish::run || !system_->outcome()) return reply.wish;
    say("The run is over.\n");
  } catch (const InputError& error) {
    if (script_) throw script_->error(error.what());
    say(fmt::format("{}\n", error.what()));
  }
  return Wish::next_command;
}

}  // namespace trigsim
