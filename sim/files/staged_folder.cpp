#include "sim/files/staged_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

namespace fs = std::filesystem;

constexpr auto stage_prefix = ".unfinished";

fs::path next_numbered() {
  std::int64_t highest = 0;
  for (const auto& entry : fs::directory_iterator(runs_folder)) {
    const std::string name = entry.path().filename();
    int number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    highest = std::max<std::int64_t>(highest, number);
  }
  return fs::path(runs_folder) / fmt::format("{:04}", highest + 1);
}

// False when `to` holds something: a rename never replaces a folder that has files.
bool rename_folder(const fs::path& from, const fs::path& to) {
  std::error_code fault;
  rename(from, to, fault);
  if (fault && fault != std::errc::directory_not_empty) throw InputError(to, fault.message());
  return !fault;
}

// Beside the target, or in it, so that renaming never has to cross file systems.
fs::path stage_parent(const fs::path& target) {
  if (target.empty()) return runs_folder;
  return exists(target) ? target : target.parent_path();
}

InputError cannot_make(const fs::path& folder, std::error_code fault) {
  return {folder, "cannot make the folder: " + fault.message()};
}

}  // namespace

NeededFolder::NeededFolder(const fs::path& folder) {
  for (auto above = folder; !above.empty() && !exists(above); above = above.parent_path()) {
    made_.push_back(above);
  }
  std::error_code fault;
  if (!made_.empty()) create_directories(folder, fault);
  if (fault) throw cannot_make(folder, fault);
}

NeededFolder::~NeededFolder() {
  std::error_code not_empty;
  for (const auto& folder : made_) remove(folder, not_empty);
}

StagedFolder::StagedFolder(const fs::path& target)
    : target_(target.has_filename() ? target : target.parent_path()),
      parent_(stage_parent(target_)) {
  const auto parent = stage_parent(target_);
  std::error_code fault;
  int attempt = 0;
  do {
    stage_ = parent / fmt::format("{}-{}-{}", stage_prefix, getpid(), attempt++);
  } while (!create_directories(stage_, fault) && !fault);
  if (fault) throw cannot_make(target_.empty() ? parent : target_, fault);
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  remove_all(stage_, ignored);
}

fs::path StagedFolder::commit(const std::vector<std::string>& replaced) {
  if (target_.empty()) {
    do {
      target_ = next_numbered();
    } while (!rename_folder(stage_, target_));
    return target_;
  }
  if (!exists(target_) && rename_folder(stage_, target_)) return target_;

  for (const auto& name : replaced) remove_all(target_ / name);
  const std::vector<fs::path> entries(fs::directory_iterator(stage_), {});
  for (const auto& entry : entries) {
    const auto place = target_ / entry.filename();
    if (exists(place)) throw InputError(place, "exists already");
  }
  for (const auto& entry : entries) rename(entry, target_ / entry.filename());
  return target_;
}

void StagedFolder::remove_abandoned(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(stage_prefix)) remove_all(entry.path());
  }
}

}  // namespace trigsim
