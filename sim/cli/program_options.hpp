#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/command.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

// The arguments that put a program on a transputer or a network.
class ProgramOptions {
 public:
  // A command declares these two itself.
  std::string program;
  std::string socket;
  std::vector<std::string> settings;

  void declare(Arguments& arguments);
  Scenario scenario() const;
  SystemFactory factory(bool guest_reads_input) const;
  // One that was given, and that a scenario does not take.
  std::optional<std::string> option_only_for_programs() const;

 private:
  // An option that stands for one setting of [network].
  struct Shorthand {
    const char* option;
    const char* value;
    const char* key;
    const char* help;
    std::string text;
  };

  Scenario wired_scenario() const;

  std::vector<std::string> arguments_;
  std::array<Shorthand, 6> shorthands_{{
      {"--cpu", "CHIP", "network.cpu", "t414 or t800; by default what the program names, or t800"},
      {"--clock", "FREQUENCY", "network.clock", "Processor clock; 20MHz by default"},
      {"--memory", "SIZE", "network.memory", "Memory of each node; 2MiB by default"},
      {"--memory-cycles", "N", "network.memory_cycles",
       "Cycles of an external access; 3 by default"},
      {"--link-speed", "RATE", "network.link_speed", "5Mbit/s, 10Mbit/s or, by default, 20Mbit/s"},
      {"--error-mode", "MODE", "network.error_mode", "For a source: halt, stop or universal"},
  }};
  std::string network_;
  std::vector<std::string> variables_;
  std::vector<std::string> folders_;
  std::vector<std::string> include_folders_;
  std::vector<std::string> definitions_;
};

}  // namespace trigsim
