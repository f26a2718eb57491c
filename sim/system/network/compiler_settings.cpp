#include "sim/system/network/compiler_settings.hpp"

#include <algorithm>
#include <charconv>

#include "models/base/input_error.hpp"
#include "sim/scenario/spelling.hpp"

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

}  // namespace

toolchain::ErrorMode parse_error_mode(std::string_view text, const std::string& place) {
  if (same_ignoring_case(text, "halt")) return toolchain::ErrorMode::halt;
  if (same_ignoring_case(text, "stop")) return toolchain::ErrorMode::stop;
  if (same_ignoring_case(text, "universal")) return toolchain::ErrorMode::universal;
  throw InputError(place, "expected halt, stop or universal");
}

void add_folder(toolchain::CompileOptions& options, const std::filesystem::path& folder,
                const std::string& place) {
  std::error_code absent;
  if (!is_directory(folder, absent)) throw InputError(place, "is not a folder");
  options.include_folders.push_back(folder);
}

void add_definition(toolchain::CompileOptions& options, const std::string& text,
                    const std::string& place) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw InputError(place, "write NAME=VALUE");
  // A setting's a_b is the same constant as a.b.
  std::string name = text.substr(0, equals);
  std::ranges::replace(name, '_', '.');
  std::erase_if(options.constants, [&](const auto& constant) {
    return std::ranges::equal(constant.first, name, {},
                              [](char letter) { return letter == '_' ? '.' : letter; });
  });
  options.constants[name] = parse_setting(text.substr(equals + 1));
}

}  // namespace trigsim
