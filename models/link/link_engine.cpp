#include "models/link/link_engine.hpp"

#include <utility>

namespace trigsim {

void LinkEngine::start_output(std::span<const std::uint8_t> bytes, Time start) {
  end_output();
  output_.assign(bytes.begin(), bytes.end());
  handshake.start_output(std::ssize(bytes), start);
}

void LinkEngine::start_input(std::size_t count, Time start) {
  if (input_size_ > 0) end_input();
  input_size_ = count;
  handshake.start_input(static_cast<std::int64_t>(count), start);
}

void LinkEngine::end_output() {
  output_.clear();
  departed_ = 0;
  handshake.unsent = 0;
  handshake.awaits_acknowledge = false;
  handshake.output_end = never;
}

std::span<const std::uint8_t> LinkEngine::end_input() {
  const auto end = arrived_.begin() + std::min(claimed(), arrived_.size());
  finished_input_.assign(arrived_.begin(), end);
  arrived_.erase(arrived_.begin(), end);
  input_size_ = 0;
  handshake.wanted = 0;
  handshake.input_end = never;
  return finished_input_;
}

void LinkEngine::drop_held_byte() {
  handshake.held_since = never;
  arrived_.resize(std::min(claimed(), arrived_.size()));
}

std::span<const std::uint8_t> LinkEngine::take_departed() {
  const std::size_t first = std::exchange(departed_, output_.size() - handshake.unsent);
  return std::span(output_).subspan(first, departed_ - first);
}

void LinkEngine::deliver(std::span<const std::uint8_t> bytes) {
  const std::size_t room = claimed() + (handshake.held_since != never ? 1 : 0);
  // After a reset at either end, a byte can arrive on top of the held one, or find no taker.
  if (bytes.size() > room) bytes = bytes.last(room);
  arrived_.resize(std::min(arrived_.size(), room - bytes.size()));
  arrived_.insert(arrived_.end(), bytes.begin(), bytes.end());
}

}  // namespace trigsim
