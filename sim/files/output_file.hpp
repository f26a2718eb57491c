#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace trigsim {

// A file being written. Any fault, such as a full disk, throws InputError.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);

  void write(std::string_view bytes);
  // Without this, a fault in the last bytes would go unseen.
  void close();

 private:
  void check() const;

  std::filesystem::path path_;
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);
std::string read_file(const std::filesystem::path& path);

}  // namespace trigsim
