#define SC_INCLUDE_DYNAMIC_PROCESSES
#include "sim/modules/crossbar.hpp"

namespace trigsim {

CrossbarSwitch::CrossbarSwitch(const sc_core::sc_module_name& name, LinkSpeed speed,
                               Crossbar routes)
    : sc_module(name),
      config("config", link_timing(Chip::t414, speed)),  // assumed: it acknowledges late
      routes_(std::move(routes)),
      speed_(speed) {
  for (int index = 0; index < crossbar_links; ++index) {
    Socket& socket = link[index];
    socket.owner_ = this;
    socket.index_ = index;
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.dont_initialize();
    options.set_sensitivity(&socket.departure_.event());
    sc_core::sc_spawn([&socket] { socket.send_due_packets(); }, nullptr, &options);
  }
  SC_THREAD(serve_configuration);
}

void CrossbarSwitch::serve_configuration() {
  while (true) {
    const std::uint8_t byte = config.read(1).front();
    // Packets that leave at this very instant take the old routes.
    for (Socket& socket : link) {
      if (Socket* origin = socket.origin()) origin->send_due_packets();
    }
    if (const auto reply = routes_.configure(byte)) config.write({&*reply, 1});
  }
}

CrossbarSwitch::Socket* CrossbarSwitch::source_of(int output) {
  const auto input = routes_.input_of(output);
  return input ? &link[*input] : nullptr;
}

void CrossbarSwitch::Socket::join(Socket& other) {
  joined_ = &other;
  other.joined_ = this;
}

CrossbarSwitch::Socket* CrossbarSwitch::Socket::origin() {
  // Routes may form a ring that no port drives; the slower walker then meets the faster.
  const auto upstream = [](Socket* socket) -> Socket* {
    const Socket* far = socket->joined_;
    return far != nullptr ? far->owner_->source_of(far->index_) : nullptr;
  };
  Socket* behind = this;
  Socket* ahead = this;
  for (int step = 0; ahead != nullptr && ahead->port() == nullptr; ++step) {
    ahead = upstream(ahead);
    if (ahead == behind) return nullptr;
    if (step % 2 == 1) behind = upstream(behind);
  }
  return ahead;
}

void CrossbarSwitch::Socket::catch_up() {
  Socket* source = owner_->source_of(index_);
  if (Socket* sender = source != nullptr ? source->origin() : nullptr) sender->send_due_packets();
  send_due_packets();
}

void CrossbarSwitch::Socket::replan() {
  const Handshake& handshake = port()->engine().handshake;
  departure_.set(handshake.next_packet().start);
  port()->expect(handshake);
}

void CrossbarSwitch::Socket::send_due_packets() {
  LinkEngine& engine = port()->engine();
  while (departure_.time() <= now()) {
    const Packet packet = engine.handshake.next_packet();
    engine.handshake.send(packet);
    const auto content = engine.take_departed();
    if (probes_)
      probes_->report(packet, content.empty() ? 0 : content[0], bit_time(owner_->speed_));
    pass_on(packet, content);
    replan();
  }
}

void CrossbarSwitch::Socket::pass_on(Packet packet, std::span<const std::uint8_t> content) {
  packet.start += crossbar_delay(owner_->speed_);
  for (Socket& output : owner_->link) {
    if (owner_->source_of(output.index_) != this) continue;
    if (output.joined_ != nullptr) {
      output.joined_->pass_on(packet, content);
    } else if (output.port() != nullptr) {
      LinkEngine& receiver = output.port()->engine();
      receiver.handshake.receive(packet);
      receiver.deliver(content);
      output.replan();
    }
  }
}

}  // namespace trigsim
