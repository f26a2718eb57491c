#pragma once

#include <algorithm>
#include <cstdint>

#include "models/link/timing.hpp"

namespace trigsim {

struct Packet {
  enum class Kind : std::uint8_t { data, acknowledge };

  Time start = never;
  Kind kind = Kind::data;
};

// When one end of a link sends its packets, whatever their content.
//
// A packet is never interrupted, and a waiting acknowledge goes before waiting data. A byte that
// nobody has asked for is held, unacknowledged.
struct Handshake {
  LinkTiming timing;
  Time wire_free{};

  std::int64_t unsent = 0;
  std::int64_t acknowledged = 0;  // since the start of the run
  bool awaits_acknowledge = false;
  Time data_ready{};
  Time output_end = never;  // known once the last acknowledge is on its way

  std::int64_t wanted = 0;
  Time input_start{};
  Time held_since = never;  // the arrival of a held byte's start bit
  Time acknowledge_ready = never;
  Time input_end = never;  // known once the last byte is on its way

  void start_output(std::int64_t count, Time start) {
    unsent = count;
    data_ready = std::max(data_ready, start);
  }

  void start_input(std::int64_t count, Time start) {
    wanted = count;
    input_start = start;
    if (held_since != never) claim_held_byte();
  }

  // Starts at `never` when there is nothing to send.
  Packet next_packet() const {
    const Time acknowledge = std::max(acknowledge_ready, wire_free);
    const Time data = unsent > 0 && !awaits_acknowledge ? std::max(data_ready, wire_free) : never;
    if (acknowledge <= data) return {acknowledge, Packet::Kind::acknowledge};
    return {data, Packet::Kind::data};
  }

  void send(Packet packet) {
    if (packet.kind == Packet::Kind::acknowledge) {
      wire_free = packet.start + acknowledge_bits * timing.bit;
      acknowledge_ready = never;
    } else {
      wire_free = packet.start + data_packet_bits * timing.bit;
      awaits_acknowledge = true;
      --unsent;
    }
  }

  void receive(Packet packet) {
    if (packet.kind == Packet::Kind::data) {
      held_since = std::min(held_since, packet.start);
      if (wanted > 0) claim_held_byte();
    } else if (awaits_acknowledge) {
      awaits_acknowledge = false;
      ++acknowledged;
      data_ready = std::max(data_ready, packet.start + timing.acknowledge_to_data);
      if (unsent == 0) output_end = packet.start + acknowledge_bits * timing.bit;
    }
  }

  // When the held byte has arrived whole.
  Time held_byte_end() const {
    return held_since == never ? never : held_since + data_packet_bits * timing.bit;
  }

 private:
  void claim_held_byte() {
    acknowledge_ready = std::max(held_since + timing.data_to_acknowledge, input_start);
    if (--wanted == 0) input_end = std::max(held_byte_end(), input_start);
    held_since = never;
  }
};

}  // namespace trigsim
