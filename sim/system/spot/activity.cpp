#include "sim/system/spot/activity.hpp"

namespace trigsim::spot {

void Activity::add(const Activity& before, const Activity& after) {
  elapsed += after.elapsed - before.elapsed;
  nodes.resize(after.nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    nodes[at].computing += after.nodes[at].computing - before.nodes[at].computing;
    nodes[at].communicating += after.nodes[at].communicating - before.nodes[at].communicating;
  }
  channels.resize(after.channels.size());
  for (std::size_t at = 0; at < channels.size(); ++at) {
    channels[at].bytes += after.channels[at].bytes - before.channels[at].bytes;
    channels[at].moving += after.channels[at].moving - before.channels[at].moving;
  }
}

ActivityMeter::ActivityMeter(TransputerNetwork& network, int nodes, const std::vector<Wire>& wires)
    : network_(network), nodes_(nodes) {
  for (int number = 0; number < nodes; ++number) {
    network.node(number).on_idle = [&node = nodes_[number]](Time since) { node.note_idle(since); };
  }
  for (const Wire& wire : wires) channels_.insert(channels_.end(), {{wire.a}, {wire.b}});
  for (std::size_t at = 0; at < channels_.size(); ++at) watch(channels_[at], channels_[at ^ 1]);
}

LinkPort& ActivityMeter::port(const LinkAddress& address) {
  return network_.node(address.unit).link[address.link];
}

void ActivityMeter::watch(Channel& outgoing, Channel& incoming) {
  Node& near = nodes_.at(outgoing.from.unit);
  Node& far = nodes_.at(incoming.from.unit);
  near.channels.insert(near.channels.end(), {&outgoing, &incoming});
  port(outgoing.from).on_transfer = [&](bool is_output, Time start) {
    Channel& channel = is_output ? outgoing : incoming;
    if (start == never && channel.moving_since() < now()) {
      const TimeWindow move{channel.moving_since(), now()};
      channel.moved += move.to - move.from;
      near.moves.push_back(move);
      far.moves.push_back(move);
    }
    (is_output ? channel.output_start : channel.input_start) = start;
  };
}

void ActivityMeter::Node::note_idle(Time since) {
  const Time present = now();
  Time open_since = present;
  for (const Channel* channel : channels) {
    open_since = std::min(open_since, channel->moving_since());
  }
  moves.push_back({open_since, present});
  std::ranges::sort(moves, {}, &TimeWindow::from);
  for (const auto& [from, to] : moves) {
    if (to <= since) continue;
    communicating += to - std::max(from, since);
    since = to;
  }
  moves.clear();
}

Activity ActivityMeter::read() {
  const Time present = now();
  Activity totals{.elapsed = present};
  for (int number = 0; number < std::ssize(nodes_); ++number) {
    const Processor& processor = network_.node(number).settle();
    const Time idle = processor.clock().time_of(processor.statistics().idle_cycles);
    totals.nodes.push_back({present - idle, nodes_[number].communicating});
  }
  for (const Channel& channel : channels_) {
    totals.channels.push_back(
        {static_cast<std::int64_t>(port(channel.from).bytes_sent()),
         channel.moved + present - std::min(channel.moving_since(), present)});
  }
  return totals;
}

}  // namespace trigsim::spot
