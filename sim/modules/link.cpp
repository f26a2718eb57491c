#include "sim/modules/link.hpp"

#include "models/base/input_error.hpp"

namespace trigsim {
namespace {

// A packet that starts this long before a trace does can still show in it.
constexpr Time longest_packet = data_packet_bits * bit_time(LinkSpeed::mbit5);

}  // namespace

Link::Link(const sc_core::sc_module_name& name, Engine engine, const Scope& scope, Time delay)
    : sc_module(name),
      engine_(engine),
      delay_(delay),
      probes_{WireProbes(scope, "a_to_b"), WireProbes(scope, "b_to_a")} {
  if (probes_[0] || probes_[1]) {
    traced_ = {scope.window().from - longest_packet, scope.window().to};
    scope.before_flush([this](Time) { catch_up(); });
  }
  SC_METHOD(on_packet);
  sensitive << packet_alarm_.event();
  dont_initialize();
}

void Link::end_of_elaboration() {
  if (a.port() == nullptr || b.port() == nullptr) return;
  ports_ = {a.port(), b.port()};
  const Exchange both = exchange();
  if (both.ends[0].timing.bit != both.ends[1].timing.bit) {
    throw InputError(name(), "the two ends of this link run at different speeds");
  }
  replan();
}

void Link::catch_up() {
  const Time until = now();
  if (next_start_ > until) return;
  if (outcome_time_ <= until && !traced_.overlaps(next_start_, until)) {
    adopt(outcome_);
    next_start_ = never;
    return;
  }
  Exchange both = exchange();
  if (engine_ == Engine::reference) {
    send_singly(both, until);
  } else {
    both.skip_to(std::min(until, traced_.from));
    send_singly(both, std::min(until, traced_.to));
    both.skip_to(until);
  }
  adopt(both);
  next_start_ = both.next().packet.start;
}

void Link::send_singly(Exchange& exchange, Time until) {
  adopt(exchange);
  for (auto next = exchange.next(); next.packet.start <= until; next = exchange.next()) {
    exchange.send(next);
    LinkEngine& sender = ports_[next.from]->engine();
    LinkEngine& receiver = ports_[1 - next.from]->engine();
    sender.handshake = exchange.ends[next.from];
    receiver.handshake = exchange.ends[1 - next.from];
    const auto bytes = sender.take_departed();
    receiver.deliver(bytes);
    if (next.packet.start > traced_.from && next.packet.start <= traced_.to) {
      probes_[next.from].report(next.packet, bytes.empty() ? 0 : bytes[0],
                                sender.handshake.timing.bit);
    }
  }
}

void Link::replan() {
  if (ports_[0] == nullptr) return;
  outcome_ = exchange();
  next_start_ = outcome_.next().packet.start;
  if (engine_ == Engine::reference) {
    packet_alarm_.set(next_start_);
  } else if (next_start_ != never) {
    outcome_time_ = outcome_.skip_to(never);
  }
  for (int side = 0; side < 2; ++side) ports_[side]->expect(outcome_.ends[side]);
}

void Link::on_packet() {
  catch_up();
  replan();
}

Exchange Link::exchange() const {
  return {{ports_[0]->engine().handshake, ports_[1]->engine().handshake}, delay_};
}

void Link::adopt(const Exchange& exchange) {
  for (int side = 0; side < 2; ++side) ports_[side]->engine().handshake = exchange.ends[side];
  for (int side = 0; side < 2; ++side) {
    const auto bytes = ports_[side]->engine().take_departed();
    if (!bytes.empty()) ports_[1 - side]->engine().deliver(bytes);
  }
}

}  // namespace trigsim
