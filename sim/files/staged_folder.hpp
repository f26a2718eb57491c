#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace trigsim {

inline constexpr auto runs_folder = "runs";

// Makes a folder, and takes back whatever it had to make for that if it is left empty.
class NeededFolder {
 public:
  explicit NeededFolder(const std::filesystem::path& folder);
  ~NeededFolder();
  NeededFolder(const NeededFolder&) = delete;
  NeededFolder& operator=(const NeededFolder&) = delete;

 private:
  std::vector<std::filesystem::path> made_;  // deepest first
};

// Collects files out of sight, so that they appear together or not at all.
class StagedFolder {
 public:
  // `target` may exist. Without one, the folder takes the next free number under runs/.
  explicit StagedFolder(const std::filesystem::path& target = {});
  ~StagedFolder();
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;

  // Where to write.
  const std::filesystem::path& path() const { return stage_; }

  // Removes the entries of the target that are named in `replaced`, moves the files in, and
  // returns the folder. Any other entry that is in the way is an InputError.
  std::filesystem::path commit(const std::vector<std::string>& replaced = {});

  // Removes what killed processes had staged in `folder`. None may be at work there.
  static void remove_abandoned(const std::filesystem::path& folder);

 private:
  std::filesystem::path target_;
  std::filesystem::path stage_;
  NeededFolder parent_;
};

}  // namespace trigsim
