#pragma once

#include <stdexcept>
#include <string>

namespace trigsim {

// A fault in what the user gave us. The program prints it once and exits with status 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}

  // `place` is "file:line", a setting's key or an option.
  InputError(const std::string& place, const std::string& cause)
      : std::runtime_error(place + ": " + cause) {}
};

}  // namespace trigsim
