#include "sim/scenario/inputs.hpp"

#include <algorithm>
#include <fstream>

#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_kept_bytes = 16 << 20;

// An included name that is not beside its source is one of our libraries.
void add_source(const fs::path& source, std::vector<fs::path>& files) {
  if (!is_regular_file(source) || std::ranges::find(files, source) != files.end()) return;
  files.push_back(source);
  std::ifstream stream(source);
  for (std::string line; std::getline(stream, line);) {
    const auto parts = split(line, '"');
    if (parts.size() >= 3 && (parts[0].ends_with("#INCLUDE") || parts[0].ends_with("#USE"))) {
      add_source((source.parent_path() / parts[1]).lexically_normal(), files);
    }
  }
}

std::vector<fs::path> files_of(const fs::path& path, Type type) {
  std::vector<fs::path> files;
  if (is_directory(path)) {
    for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file()) {
        files.push_back(entry->path());
      }
    }
  } else if (type == Type::firmware) {
    add_source(path, files);
  } else if (is_regular_file(path)) {
    files.push_back(path);
  }
  return files;
}

// The deepest folder that holds all of an input.
fs::path common_folder(const Input& input) {
  auto folder = input.path.parent_path();
  for (const auto& file : input.files) {
    while (*file.lexically_relative(folder).begin() == "..") folder = folder.parent_path();
  }
  return folder;
}

// Without dots, yet under the name that the user gave, even if that is a link.
fs::path normal_path(const fs::path& path) {
  return is_directory(path) ? canonical(path) : canonical(path.parent_path()) / path.filename();
}

}  // namespace

std::vector<Input> inputs_of(const Scenario& scenario) {
  std::vector<Input> inputs;
  for (const auto& [key, setting] : scenario.settings()) {
    const Type type = find_key(scenario.schema(), key)->type;
    if (type != Type::file && type != Type::firmware) continue;
    for (const auto& item : setting.items) {
      const auto path = normal_path(item);
      inputs.push_back({key, item, path, files_of(path, type)});
    }
  }
  return inputs;
}

void copy_input(const Input& input, const fs::path& from, const fs::path& to) {
  for (const auto& file : input.files) {
    const auto copy = to / file.lexically_relative(from);
    create_directories(copy.parent_path());
    copy_file(file, copy, fs::copy_options::skip_existing);
    permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  }
}

MovedInputs keep_inputs(const Scenario& scenario, const fs::path& folder) {
  MovedInputs moved;
  std::map<std::string, std::uintmax_t> bytes_of_key;
  std::map<std::string, int> copies_of_key;
  for (const auto& input : inputs_of(scenario)) {
    auto& bytes = bytes_of_key[input.key];
    for (const auto& file : input.files) bytes += file_size(file);
    if (input.files.empty() || bytes > max_kept_bytes) continue;
    // The files of one list may share a name.
    const int earlier = copies_of_key[input.key]++;
    auto home = fs::path("inputs") / input.key;
    if (earlier > 0) home += "." + std::to_string(earlier + 1);
    const auto from = common_folder(input);
    copy_input(input, from, folder / home);
    moved[input.value] = home / input.path.lexically_relative(from);
  }
  return moved;
}

}  // namespace trigsim
