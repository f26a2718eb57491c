#pragma once

#include <memory>
#include <string>
#include <vector>

namespace trigsim {

// Where a command declares its arguments. A name is "SOURCE" for a positional argument, or
// "-o,--output" for an option. A target's initial value is its default.
class Arguments {
 public:
  virtual ~Arguments() = default;

  // `value` names the value in the help, such as "FILE".
  virtual void required(const std::string& name, const std::string& value, std::string& target,
                        const std::string& help) = 0;
  virtual void optional(const std::string& name, const std::string& value, std::string& target,
                        const std::string& help) = 0;
  // Takes one value each time that it is given.
  virtual void repeated(const std::string& name, const std::string& value,
                        std::vector<std::string>& target, const std::string& help) = 0;
  // Takes all the values that follow it. A positional one takes those after "--".
  virtual void list(const std::string& name, const std::string& value,
                    std::vector<std::string>& target, const std::string& help) = 0;
  virtual void flag(const std::string& name, bool& target, const std::string& help) = 0;
  virtual void example(const std::string& command_line) = 0;
};

// A subcommand of trigsim. The commands are listed in commands.cpp.
class Command {
 public:
  virtual ~Command() = default;

  virtual std::string name() const = 0;
  virtual std::string summary() const = 0;
  virtual void declare(Arguments& arguments) = 0;
  // Returns the exit status, or throws InputError.
  virtual int run() = 0;
  // Printed after the options by --help, which may follow some arguments.
  virtual std::string more_help() const { return {}; }
};

std::vector<std::unique_ptr<Command>> all_commands();

}  // namespace trigsim
