#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>

#include "sim/host/packet.hpp"

namespace trigsim::host {

// A Unix stream socket for one client, which only its owner can reach. Its file goes with it.
class LocalSocket {
 public:
  // Throws InputError if the file exists or cannot be made.
  explicit LocalSocket(std::filesystem::path path);
  ~LocalSocket();
  LocalSocket(const LocalSocket&) = delete;
  LocalSocket& operator=(const LocalSocket&) = delete;

  // What the client has sent, which may be no bytes. Nothing once it has left.
  std::optional<Bytes> receive(std::chrono::milliseconds patience);
  bool has_client() const { return client_ >= 0; }
  // Bytes are dropped while there is no client.
  void send(std::span<const std::uint8_t> bytes) const;

 private:
  std::filesystem::path path_;
  int listener_ = -1;
  int client_ = -1;
};

}  // namespace trigsim::host
