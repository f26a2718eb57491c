#include "sim/cli/command.hpp"

namespace trigsim {

// Each is defined in commands/.
using MakeCommand = std::unique_ptr<Command>();
MakeCommand list_command;
MakeCommand new_command;
MakeCommand run_command;
MakeCommand boot_command;
MakeCommand debug_command;
MakeCommand scan_command;
MakeCommand compare_command;
MakeCommand spice_command;
MakeCommand view_command;
MakeCommand compile_command;
MakeCommand disasm_command;

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(list_command());
  commands.push_back(new_command());
  commands.push_back(run_command());
  commands.push_back(boot_command());
  commands.push_back(debug_command());
  commands.push_back(scan_command());
  commands.push_back(compare_command());
  commands.push_back(view_command());
  commands.push_back(compile_command());
  commands.push_back(disasm_command());
  commands.push_back(spice_command());
  return commands;
}

}  // namespace trigsim
