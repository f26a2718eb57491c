#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/system/network/network.hpp"

namespace trigsim::spot {

// What the nodes and the wires did. A channel, which is one direction of a wire, is moving
// while one end has an output under way and the other an input.
struct Activity {
  struct Node {
    Time computing{};      // its processor is running
    Time communicating{};  // it is idle, and one of its channels is moving
  };

  struct Channel {
    std::int64_t bytes = 0;
    Time moving{};
  };

  Time elapsed{};
  std::vector<Node> nodes;
  std::vector<Channel> channels;  // for each wire from a to b, and then back

  // Adds what happened between two readings of a meter.
  void add(const Activity& before, const Activity& after);
};

class ActivityMeter {
 public:
  // The nodes are numbered from 0.
  ActivityMeter(TransputerNetwork& network, int nodes, const std::vector<Wire>& wires);

  // The totals since time zero.
  Activity read();

 private:
  struct Channel {
    LinkAddress from;
    Time moved{};
    Time output_start = never;
    Time input_start = never;

    Time moving_since() const { return std::max(output_start, input_start); }
  };

  struct Node {
    Time communicating{};
    std::vector<const Channel*> channels;
    std::vector<TimeWindow> moves;  // that have ended since it was last idle

    void note_idle(Time since);
  };

  LinkPort& port(const LinkAddress& address);
  void watch(Channel& outgoing, Channel& incoming);

  TransputerNetwork& network_;
  std::vector<Node> nodes_;
  std::vector<Channel> channels_;
};

}  // namespace trigsim::spot
