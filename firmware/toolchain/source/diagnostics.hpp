#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "firmware/toolchain/source/location.hpp"

namespace trigsim::toolchain {

class Sources;

// Abandons the construct at hand. With no cause, it only follows from a fault already reported.
struct Fault {
  Location where;
  std::string cause;
};

template <class... Arguments>
[[noreturn]] void fail(Location where, fmt::format_string<Arguments...> cause,
                       Arguments&&... arguments) {
  throw Fault{where, fmt::vformat(cause, fmt::make_format_args(arguments...))};
}

// Gathers the faults of one compilation into one InputError.
class Diagnostics {
 public:
  explicit Diagnostics(const Sources& sources) : sources_(sources) {}

  // Throws once there are too many to be of use.
  void report(const Fault& fault);
  void throw_if_any() const;

  // False when `action` failed.
  template <class Action>
  bool attempt(Action action) {
    try {
      action();
      return true;
    } catch (const Fault& fault) {
      report(fault);
      return false;
    }
  }

 private:
  std::string show(const Fault& fault) const;

  const Sources& sources_;
  std::vector<Fault> faults_;
};

}  // namespace trigsim::toolchain
