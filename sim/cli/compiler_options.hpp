#pragma once

#include "firmware/toolchain/compile.hpp"
#include "sim/cli/command.hpp"

namespace trigsim {

// The options of the commands that compile a source without running it.
class CompilerOptions {
 public:
  void declare(Arguments& arguments);
  toolchain::CompileOptions resolve() const;

 private:
  std::string cpu_;
  std::string memory_ = "2MiB";
  std::vector<std::string> folders_;
  std::vector<std::string> definitions_;
  std::string error_mode_ = "halt";
  bool no_range_checks_ = false;
  bool no_usage_checks_ = false;
};

}  // namespace trigsim
