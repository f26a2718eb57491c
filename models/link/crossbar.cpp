#include "models/link/crossbar.hpp"

#include <utility>

namespace trigsim {
namespace {

enum class Command : std::uint8_t {
  connect,  // input, output
  join,     // link, link
  enquire,  // output
  finish,   // ends a set-up; our connections need no settling
  reset,
  disconnect,  // output
  part,        // link, link
};

constexpr std::array<std::size_t, 7> command_lengths{3, 3, 2, 1, 1, 2, 3};

}  // namespace

std::optional<std::uint8_t> Crossbar::configure(std::uint8_t byte) {
  if (command_.empty() && byte >= command_lengths.size()) return std::nullopt;
  command_.push_back(byte & input_bits);
  if (command_.size() < command_lengths[command_.front()]) return std::nullopt;
  return obey(std::exchange(command_, {}));
}

std::optional<std::uint8_t> Crossbar::obey(const std::vector<std::uint8_t>& command) {
  switch (static_cast<Command>(command[0])) {
    case Command::join: connect(command[2], command[1]); [[fallthrough]];
    case Command::connect: connect(command[1], command[2]); break;
    case Command::enquire: return selections_[command[1]];
    case Command::finish: break;
    case Command::reset:
      for (int output = 0; output < crossbar_links; ++output) disconnect(output);
      break;
    case Command::part: disconnect(command[2]); [[fallthrough]];
    case Command::disconnect: disconnect(command[1]); break;
  }
  return std::nullopt;
}

void Crossbar::connect(int input, int output) {
  selections_.at(output) = static_cast<std::uint8_t>(connected_bit | input);
}

std::optional<int> Crossbar::input_of(int output) const {
  if ((selections_[output] & connected_bit) == 0) return std::nullopt;
  return selections_[output] & input_bits;
}

}  // namespace trigsim
