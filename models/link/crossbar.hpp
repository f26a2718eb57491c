#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace trigsim {

inline constexpr int crossbar_links = 32;

// The switch of a C004: each of its outputs follows at most one input.
class Crossbar {
 public:
  Crossbar() { selections_.fill(input_bits); }

  // Takes the next byte from the configuration link, and gives the reply to an enquiry.
  // A byte that begins no command is ignored.
  std::optional<std::uint8_t> configure(std::uint8_t byte);

  void connect(int input, int output);
  std::optional<int> input_of(int output) const;

 private:
  static constexpr std::uint8_t input_bits = 0x1F;
  static constexpr std::uint8_t connected_bit = 0x80;

  std::optional<std::uint8_t> obey(const std::vector<std::uint8_t>& command);
  void disconnect(int output) { selections_[output] &= input_bits; }

  std::array<std::uint8_t, crossbar_links> selections_{};  // as an enquiry reads them
  std::vector<std::uint8_t> command_;
};

}  // namespace trigsim
