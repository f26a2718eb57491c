#include <fmt/format.h>

#include <algorithm>

#include "sim/scenario/reader.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {

std::filesystem::path find_scenario(const std::string& name) {
  const std::filesystem::path path = name;
  for (const auto& file : {path, path / "scenario.toml", shipped_scenarios() / (name + ".toml")}) {
    std::error_code missing;
    if (exists(file, missing) && !is_directory(file)) return file;
  }
  const auto names = shipped_scenario_names();
  const auto all = fmt::format("; the shipped ones are {}", fmt::join(names, ", "));
  throw InputError(name,
                   "no such scenario file or shipped scenario" + suggestion(name, names, all));
}

std::vector<std::string> shipped_scenario_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(shipped_scenarios())) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace trigsim
