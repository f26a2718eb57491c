#include "sim/modules/link_pins.hpp"

namespace trigsim {
namespace {

constexpr int kind_bit = 1;
constexpr int last_data_bit = 9;

}  // namespace

LinkPins::LinkPins(const sc_core::sc_module_name& name, const Scope& scope)
    : sc_module(name),
      out_probes_(scope, "link_out"),
      in_level_(scope.bits("link_in")),
      in_byte_(scope.bits("link_in_byte", 8)) {
  SC_METHOD(drive);
  sensitive << drive_alarm_.event();
  dont_initialize();
  SC_METHOD(on_edge);
  sensitive << link_in;
  dont_initialize();
  SC_METHOD(on_sample);
  sensitive << sample_alarm_.event();
  dont_initialize();
}

void LinkPins::catch_up() {
  sample_until(now());
  LinkEngine& engine = port()->engine();
  const Packet packet = engine.handshake.next_packet();
  if (packet.start > now()) return;
  engine.handshake.send(packet);
  const auto bytes = engine.take_departed();
  const std::uint8_t byte = bytes.empty() ? 0 : bytes[0];
  const Time bit = engine.handshake.timing.bit;
  for_each_edge(packet, byte, bit, [&](Time time, bool high) { edges_.emplace_back(time, high); });
  if (out_probes_) out_probes_.report(packet, byte, bit);
}

void LinkPins::replan() {
  const Handshake& handshake = port()->engine().handshake;
  drive_alarm_.set(edges_.empty() ? handshake.next_packet().start : edges_.front().first);
  // Only two samples have effects that cannot wait for the next edge.
  const int urgent_bit = next_bit_ <= kind_bit ? kind_bit : last_data_bit;
  sample_alarm_.set(packet_start_ == never ? never : middle_of_bit(urgent_bit));
  port()->expect(handshake);
}

void LinkPins::drive() {
  catch_up();
  if (!edges_.empty() && edges_.front().first == now()) {
    link_out.write(edges_.front().second);
    edges_.pop_front();
  }
  replan();
}

void LinkPins::on_edge() {
  if (port() == nullptr) return;
  sample_until(now());
  level_ = link_in.read();
  in_level_.set(now(), level_);
  if (level_ && packet_start_ == never) {
    packet_start_ = now();
    next_bit_ = kind_bit;
  }
  replan();
}

void LinkPins::on_sample() {
  sample_until(now());
  replan();
}

void LinkPins::sample_until(Time until) {
  LinkEngine& engine = port()->engine();
  for (; packet_start_ != never && middle_of_bit(next_bit_) <= until; ++next_bit_) {
    if (next_bit_ == kind_bit) {
      engine.handshake.receive(
          {packet_start_, level_ ? Packet::Kind::data : Packet::Kind::acknowledge});
      if (!level_) packet_start_ = never;
      continue;
    }
    byte_ = static_cast<std::uint8_t>(byte_ >> 1 | (level_ ? 0x80 : 0));
    if (next_bit_ == last_data_bit) {
      engine.deliver({&byte_, 1});
      in_byte_.set(middle_of_bit(last_data_bit), byte_);
      packet_start_ = never;
    }
  }
}

Time LinkPins::middle_of_bit(int index) const {
  return packet_start_ + port()->engine().handshake.timing.bit * (2 * index + 1) / 2;
}

}  // namespace trigsim
