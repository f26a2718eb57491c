#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace trigsim::test {

// The root of the checkout.
std::filesystem::path source_folder();

// The folder that `variable` names (TRIGSIM_DATA, TRIGSIM_CORPUS). Without it the test is skipped.
std::filesystem::path outside_folder(const char* variable);

std::string read_text(const std::filesystem::path& file);

// An empty folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace trigsim::test
