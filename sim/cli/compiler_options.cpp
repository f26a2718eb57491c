#include "sim/cli/compiler_options.hpp"

#include "models/base/input_error.hpp"
#include "sim/scenario/quantity.hpp"
#include "sim/system/network/compiler_settings.hpp"
#include "sim/system/network/wiring.hpp"

namespace trigsim {
void CompilerOptions::declare(Arguments& arguments) {
  arguments.optional("--cpu", "CHIP", cpu_,
                     "t414 or t800; by default what the program names, or t800");
  arguments.optional("--memory", "SIZE", memory_, "Memory of each node");
  arguments.repeated("-I,--include", "DIR", folders_, "A folder to search for #INCLUDE and #USE");
  arguments.repeated("-D,--define", "NAME=VALUE", definitions_,
                     "A constant, as a scenario's setting would give");
  arguments.optional("--error-mode", "MODE", error_mode_, "halt, stop or universal");
  arguments.flag("--no-range-checks", no_range_checks_,
                 "Do not check subscripts, segments, shifts and conversions");
  arguments.flag("--no-usage-checks", no_usage_checks_,
                 "Do not check for aliases, or for sharing in a PAR");
}

toolchain::CompileOptions CompilerOptions::resolve() const {
  const double memory = parse_number(memory_, Type::size, "--memory");
  if (memory < 1 || memory > UINT32_MAX)
    throw InputError("--memory", "a transputer has less than 4GiB, and more than none");
  toolchain::CompileOptions options{
      .memory_of = [memory](int) { return static_cast<Word>(memory); },
      .error_mode = parse_error_mode(error_mode_, "--error-mode"),
      .range_checks = !no_range_checks_,
      .usage_checks = !no_usage_checks_};
  if (!cpu_.empty())
    options.chip_of = [chip = parse_chip(cpu_, "--cpu")](int, Chip) { return chip; };
  for (const std::string& folder : folders_) add_folder(options, folder, "--include " + folder);
  for (const std::string& text : definitions_) add_definition(options, text, "--define " + text);
  return options;
}

}  // namespace trigsim
