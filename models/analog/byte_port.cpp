#include "models/analog/byte_port.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/base/input_error.hpp"

namespace trigsim {

BytePort::BytePort(Config config)
    : config_(std::move(config)),
      network_{.weights = {config_.neurons, {}},
               .response = config_.response,
               .gain = config_.gain,
               .bias = std::vector<double>(config_.neurons),
               .start = std::vector<double>(config_.neurons)},
      levels_(config_.neurons) {}

std::optional<BytePort::Reply> BytePort::take(std::uint8_t byte) {
  if (command_) {
    values_.push_back(config_.unit * static_cast<std::int8_t>(byte));
  } else if (byte >= 1 && byte <= command_names.size()) {
    command_ = static_cast<Command>(byte);
    values_.clear();
  } else {
    throw InputError("network.firmware",
                     fmt::format("sent the analog chip {} where a command from 1 to {} was due; do "
                                 "its arrays have analog.neurons elements?",
                                 byte, command_names.size()));
  }
  const int rows = command_ == Command::weights ? config_.neurons : command_ < Command::run;
  if (std::ssize(values_) < rows * config_.neurons) return {};
  return execute(*std::exchange(command_, std::nullopt));
}

BytePort::Reply BytePort::execute(Command command) {
  Reply reply{command};
  switch (command) {
    case Command::weights: {
      std::vector<Crossing> crossings;
      for (int at = 0; at < std::ssize(values_); ++at) {
        if (values_[at] == 0) continue;
        crossings.push_back({at / config_.neurons, at % config_.neurons, values_[at]});
      }
      network_.weights = {config_.neurons, std::move(crossings)};
      circuit_.reset();
      break;
    }
    case Command::bias: network_.bias = values_; break;
    case Command::start: network_.start = values_; break;
    case Command::run: return run();
    case Command::read:
      for (const double level : levels_) reply.bytes.push_back(std::lround(127 * level));
      break;
  }
  return reply;
}

BytePort::Reply BytePort::run() {
  const ChipSetup& chip = config_.chip;
  if (!circuit_) circuit_ = chip.make(network_);
  Transient transient(*circuit_, stimulus_of(network_, *circuit_), chip.solver,
                      chip.noise(runs_++));
  transient.finish();
  levels_ = transient.levels();
  const std::optional<Time> settled = transient.settling_time();
  return {Command::run, settled.value_or(chip.solver.limit), {settled.has_value()}};
}

}  // namespace trigsim
