#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "firmware/toolchain/source/location.hpp"

namespace trigsim::toolchain {

struct SourceFile {
  std::string name;
  std::string text;  // every line ends with a line feed alone
  bool built_in = false;
};

// The text of one compilation. Tokens and names point into it.
class Sources {
 public:
  explicit Sources(std::vector<std::string> include_folders = {})
      : include_folders_(std::move(include_folders)) {}

  // Each returns the file's index, which is the same every time that a file is asked for.
  int open(const std::string& path);
  int add(std::string name, std::string_view text, bool built_in = false);
  std::optional<int> find(std::string_view name, int including_file);
  std::optional<int> find_built_in(std::string_view name);

  const SourceFile& operator[](int file) const { return files_[file]; }
  std::vector<std::string> names() const;
  std::string_view line(Location where) const;

 private:
  std::vector<std::string> include_folders_;
  std::deque<SourceFile> files_;
  std::map<std::string, int> opened_;
};

// The bytes of a source or boot file. Throws InputError.
std::string read_file(const std::string& path);

}  // namespace trigsim::toolchain
