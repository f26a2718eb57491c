#pragma once

#include <map>
#include <string>
#include <vector>

namespace trigsim {

// The text of the files that a line map names, the built-in libraries among them.
class SourceText {
 public:
  // None if the file has gone. The first line is at index 0.
  const std::vector<std::string>& lines_of(const std::string& file);
  // Without its indentation; empty if there is no such line.
  std::string line(const std::string& file, int number);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace trigsim
