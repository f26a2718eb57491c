#pragma once

namespace trigsim::host {

// While it lives, a terminal passes each key on at once and unechoed; Ctrl-C and Ctrl-Z still
// work. The old settings come back with its end, or when a signal stops or suspends the program.
// Only one may exist at a time.
class RawTerminal {
 public:
  explicit RawTerminal(int descriptor);
  ~RawTerminal();
  RawTerminal(const RawTerminal&) = delete;
  RawTerminal& operator=(const RawTerminal&) = delete;
};

}  // namespace trigsim::host
