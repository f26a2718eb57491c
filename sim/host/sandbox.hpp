#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace trigsim::host {

// The folders that a guest may reach.
class Sandbox {
 public:
  // Throws InputError when one of them is not a folder.
  Sandbox(const std::filesystem::path& working_folder,
          const std::vector<std::filesystem::path>& allowed_folders);

  // The directory entry that `name` stands for, which need not exist. Nothing if the entry, or
  // whatever it links to, lies outside the folders.
  std::optional<std::filesystem::path> admit(const std::string& name) const;

 private:
  bool contains(const std::filesystem::path& resolved) const;

  std::vector<std::filesystem::path> folders_;  // resolved; the working folder first
};

}  // namespace trigsim::host
