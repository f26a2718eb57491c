#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "models/base/time.hpp"

namespace trigsim::host {

// All that a guest can see of the world.
struct Options {
  std::filesystem::path working_folder = ".";
  std::vector<std::filesystem::path> allowed_folders;
  std::map<std::string, std::string> environment;
  std::string program;
  std::vector<std::string> arguments;

  int input = -1;  // the descriptor of its standard input; by default it has none
  // Once it is true, nothing waits for that input any longer.
  std::function<bool()> interrupted = [] { return false; };
  std::FILE* output = stdout;
  std::FILE* errors = stderr;

  // From a request's last byte to the start of its reply. Assumed.
  Time request_time = 10us;
};

}  // namespace trigsim::host
