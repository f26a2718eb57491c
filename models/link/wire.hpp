#pragma once

#include <cstdint>
#include <string>

#include "models/base/probe.hpp"
#include "models/link/handshake.hpp"

namespace trigsim {

// Calls `change(time, level)` for each edge that a packet makes on a wire that idles low.
template <class Change>
void for_each_edge(Packet packet, std::uint8_t byte, Time bit, Change change) {
  const unsigned levels = packet.kind == Packet::Kind::data ? 0b11U | byte << 2 : 0b1U;
  const unsigned edges = levels ^ levels << 1;
  for (int index = 0; index < data_packet_bits; ++index) {
    if ((edges >> index & 1) != 0) change(packet.start + index * bit, (levels >> index & 1) != 0);
  }
}

// One direction of a link in a trace: its level, the byte that it carries, and its acknowledges.
struct WireProbes {
  WireProbes(const Scope& scope, const std::string& name)
      : level(scope.bits(name)),
        byte(scope.bits(name + "_byte", 8)),
        acknowledge(scope.bits(name + "_acknowledge")) {}

  explicit operator bool() const { return level || byte || acknowledge; }

  void report(Packet packet, std::uint8_t content, Time bit) const {
    for_each_edge(packet, content, bit, [&](Time time, bool high) { level.set(time, high); });
    if (packet.kind == Packet::Kind::data) {
      byte.set(packet.start, content);
    } else {
      acknowledge.set(packet.start, 1);
      acknowledge.set(packet.start + acknowledge_bits * bit, 0);
    }
  }

  Probe level;
  Probe byte;
  Probe acknowledge;
};

}  // namespace trigsim
