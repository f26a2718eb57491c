#include "sim/cli/compiler_options.hpp"

#include <charconv>

#include "models/base/input_error.hpp"
#include "sim/scenario/quantity.hpp"
#include "sim/scenario/spelling.hpp"
#include "sim/system/network/wiring.hpp"

namespace trigsim {
namespace {

template <class Number>
std::optional<Number> whole_number(std::string_view text) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && stop == text.end() ? std::optional(value) : std::nullopt;
}

toolchain::Setting parse_setting(std::string_view text) {
  if (same_ignoring_case(text, "true") || same_ignoring_case(text, "false"))
    return same_ignoring_case(text, "true");
  if (const auto integer = whole_number<std::int64_t>(text)) return *integer;
  if (const auto real = whole_number<double>(text)) return *real;
  return std::string(text);
}

toolchain::ErrorMode parse_error_mode(std::string_view text) {
  if (same_ignoring_case(text, "halt")) return toolchain::ErrorMode::halt;
  if (same_ignoring_case(text, "stop")) return toolchain::ErrorMode::stop;
  if (same_ignoring_case(text, "universal")) return toolchain::ErrorMode::universal;
  throw InputError("--error-mode", "expected halt, stop or universal");
}

}  // namespace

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
      .include_folders = {folders_.begin(), folders_.end()},
      .memory_of = [memory](int) { return static_cast<Word>(memory); },
      .error_mode = parse_error_mode(error_mode_),
      .range_checks = !no_range_checks_,
      .usage_checks = !no_usage_checks_};
  if (!cpu_.empty())
    options.chip_of = [chip = parse_chip(cpu_, "--cpu")](int, Chip) { return chip; };
  for (const std::string& folder : folders_) {
    std::error_code absent;
    if (!std::filesystem::is_directory(folder, absent))
      throw InputError("--include " + folder, "is not a folder");
  }
  for (const std::string& definition : definitions_) {
    const std::size_t equals = definition.find('=');
    if (equals == std::string::npos) throw InputError("--define " + definition, "write NAME=VALUE");
    options.constants[definition.substr(0, equals)] = parse_setting(definition.substr(equals + 1));
  }
  return options;
}

}  // namespace trigsim
