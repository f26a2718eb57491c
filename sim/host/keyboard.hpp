#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace trigsim::host {

class RawTerminal;

// A guest's standard input: a terminal, a pipe or a file. LF and CRLF are the same line end.
class Keyboard {
 public:
  // A negative descriptor gives an input that has already ended.
  Keyboard(int descriptor, std::function<bool()> interrupted);
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  // Keys come unechoed, and a line ends with CR. Nothing at the end of the input, or once
  // interrupted.
  std::optional<char> wait_for_key() { return key(true); }
  std::optional<char> poll_key() { return key(false); }

  // At most `limit` bytes, up to the end of a line. A terminal edits and echoes them.
  std::string read_line(std::size_t limit);

  bool is_terminal() const { return is_terminal_; }
  bool has_ended() const { return closed_ && pending_.empty(); }

 private:
  std::optional<char> key(bool wait);
  std::optional<char> next(bool wait);
  bool is_readable(bool wait) const;

  int descriptor_;
  std::function<bool()> interrupted_;
  bool is_terminal_;
  bool closed_;
  bool after_return_ = false;
  std::deque<char> pending_;
  std::unique_ptr<RawTerminal> raw_;
};

}  // namespace trigsim::host
