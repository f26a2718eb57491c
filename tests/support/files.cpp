#include "tests/support/files.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace trigsim::test {

std::filesystem::path source_folder() { return SOURCE_FOLDER; }

std::filesystem::path outside_folder(const char* variable) {
  if (const char* folder = std::getenv(variable)) return folder;
  constexpr int skipped_status = 77;  // CTest's SKIP_RETURN_CODE
  std::printf("skipped: %s is not set\n", variable);
  std::exit(skipped_status);
}

std::string read_text(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  return (std::ostringstream() << stream.rdbuf()).str();
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "trigsim-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view content) const {
  auto file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace trigsim::test
