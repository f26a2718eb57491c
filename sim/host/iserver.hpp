#pragma once

#include <optional>
#include <span>

#include "sim/host/exchange.hpp"
#include "sim/host/keyboard.hpp"
#include "sim/host/options.hpp"
#include "sim/host/packet.hpp"
#include "sim/host/streams.hpp"

namespace trigsim::host {

// Answers the requests of INMOS's host protocol. It never reads the host's clock or environment,
// and runs no commands.
class Iserver {
 public:
  explicit Iserver(Options options);

  // `started` is when the request began to arrive.
  Packet serve(std::span<const std::uint8_t> body, Time started);

  const Options& options() const { return options_; }
  Exchange& exchange() { return exchange_; }
  // Set once the guest has asked to exit.
  std::optional<int> exit_status() const { return exit_status_; }

  // The guest has been told that its input has ended, and still waits for a key.
  bool insists_on_key() const { return keys_denied_ > 1; }
  // Since when the guest has done nothing but poll an input that has ended.
  std::optional<Time> polling_in_vain_since() const { return polling_in_vain_since_; }

 private:
  Packet dispatch(Tag tag, PacketReader& request, Time started);
  Packet key(Tag tag, Time started);
  Packet variable(const std::string& name) const;
  Packet command_line(bool whole) const;
  Packet exit(std::int32_t value);

  Options options_;
  Keyboard keyboard_;
  Streams streams_;
  Exchange exchange_;
  std::optional<int> exit_status_;
  int keys_denied_ = 0;
  std::optional<Time> polling_in_vain_since_;
};

}  // namespace trigsim::host
