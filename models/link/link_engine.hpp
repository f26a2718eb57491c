#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/link/handshake.hpp"

namespace trigsim {

// One end of a link: its handshake, and the bytes that pass through it.
class LinkEngine {
 public:
  explicit LinkEngine(LinkTiming timing) : handshake{timing} {}

  void start_output(std::span<const std::uint8_t> bytes, Time start);
  void start_input(std::size_t count, Time start);
  bool transferring() const { return !output_.empty() || input_size_ > 0; }

  // Ends the transfer, finished or not.
  void end_output();
  // Likewise, and gives the bytes that came. They last until the next input ends.
  std::span<const std::uint8_t> end_input();
  void drop_held_byte();

  // The bytes whose packets have started since the last call.
  std::span<const std::uint8_t> take_departed();
  // The content of data packets that the handshake has been told of.
  void deliver(std::span<const std::uint8_t> bytes);

  Handshake handshake;

 private:
  std::size_t claimed() const { return input_size_ - handshake.wanted; }

  std::vector<std::uint8_t> output_;
  std::size_t departed_ = 0;
  std::size_t input_size_ = 0;
  std::vector<std::uint8_t> arrived_;  // the claimed bytes, then the held one
  std::vector<std::uint8_t> finished_input_;
};

}  // namespace trigsim
