#include "sim/host/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "sim/host/raw_terminal.hpp"

namespace trigsim::host {

Keyboard::Keyboard(int descriptor, std::function<bool()> interrupted)
    : descriptor_(descriptor),
      interrupted_(std::move(interrupted)),
      is_terminal_(isatty(descriptor) == 1),
      closed_(descriptor < 0) {}

Keyboard::~Keyboard() = default;

std::optional<char> Keyboard::key(bool wait) {
  if (is_terminal_ && !raw_) raw_ = std::make_unique<RawTerminal>(descriptor_);
  std::optional<char> letter = next(wait);
  if (after_return_ && letter == '\n') {
    after_return_ = false;
    letter = next(wait);
  }
  if (letter) after_return_ = letter == '\r';
  return letter == '\n' ? '\r' : letter;
}

std::string Keyboard::read_line(std::size_t limit) {
  raw_.reset();
  std::string line;
  while (line.size() < limit && !line.ends_with('\n')) {
    const std::optional<char> letter = next(true);
    if (!letter) break;
    const bool second_half = after_return_ && letter == '\n';
    after_return_ = letter == '\r';
    if (!second_half) line += after_return_ ? '\n' : *letter;
  }
  return line;
}

bool Keyboard::is_readable(bool wait) const {
  constexpr int milliseconds_between_looks = 100;
  pollfd input{.fd = descriptor_, .events = POLLIN};
  do {
    if (poll(&input, 1, wait ? milliseconds_between_looks : 0) > 0) return true;
  } while (wait && !interrupted_());
  return false;
}

std::optional<char> Keyboard::next(bool wait) {
  if (pending_.empty() && !closed_ && is_readable(wait)) {
    std::array<char, 4096> buffer{};
    const ssize_t size = read(descriptor_, buffer.data(), buffer.size());
    closed_ = size <= 0;
    if (!closed_) pending_.assign(buffer.begin(), buffer.begin() + size);
  }
  if (pending_.empty()) return std::nullopt;
  const char letter = pending_.front();
  pending_.pop_front();
  return letter;
}

}  // namespace trigsim::host
