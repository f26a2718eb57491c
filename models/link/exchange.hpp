#pragma once

#include <array>

#include "models/link/handshake.hpp"

namespace trigsim {

// The handshakes at both ends of a link, working against each other.
struct Exchange {
  struct Departure {
    Packet packet;
    int from = 0;
  };

  std::array<Handshake, 2> ends;
  Time delay{};  // in each direction

  Departure next() const {
    const Packet first = ends[0].next_packet();
    const Packet second = ends[1].next_packet();
    return first.start <= second.start ? Departure{first, 0} : Departure{second, 1};
  }

  void send(Departure departure) {
    ends[departure.from].send(departure.packet);
    ends[1 - departure.from].receive({departure.packet.start + delay, departure.packet.kind});
  }

  // The same as sending every packet that starts by `until`, in a time that does not grow with
  // their number: the packets of a long transfer fall into a pattern, whose repeats are skipped.
  // Returns the start of the last one, or zero.
  Time skip_to(Time until);
};

}  // namespace trigsim
