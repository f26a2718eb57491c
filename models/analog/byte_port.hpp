#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "models/analog/chip_setup.hpp"

namespace trigsim {

// The digital side of a programmable chip, which a processor drives a byte at a time. Values are
// signed bytes. firmware/lib/analog.lib speaks this protocol.
class BytePort {
 public:
  enum class Command : std::uint8_t {
    weights = 1,  // followed by N x N values, one input line after another
    bias,         // followed by N values
    start,        // followed by N values: the input voltages that each run begins from
    run,          // answers 1 when the chip has settled, or 0 at the limit; the outputs then hold
    read,         // answers the N outputs, with 127 for the full swing
  };
  static constexpr std::array<std::string_view, 5> command_names{"weights", "bias", "start", "run",
                                                                 "read"};

  struct Config {
    int neurons = 64;
    Response response = Response::tanh;
    double gain = 1;
    double unit = 1.0 / 64;  // the weight, bias or input that a value of 1 stands for
    ChipSetup chip;
  };

  // What a command leaves to do once its last byte is in.
  struct Reply {
    Command command;
    Time delay{};
    std::vector<std::uint8_t> bytes;
  };

  explicit BytePort(Config config);

  // Throws InputError for an unknown command.
  std::optional<Reply> take(std::uint8_t byte);
  bool between_commands() const { return !command_; }

 private:
  Reply execute(Command command);
  Reply run();

  Config config_;
  Network network_;
  std::optional<Circuit> circuit_;  // made by the first run after new weights
  std::vector<double> levels_;
  std::uint64_t runs_ = 0;
  std::optional<Command> command_;
  std::vector<double> values_;
};

}  // namespace trigsim
