#include "sim/modules/host.hpp"

#include <catch2/catch.hpp>
#include <numeric>

#include "sim/modules/crossbar.hpp"
#include "sim/modules/link.hpp"
#include "tests/sim/modules/host/chip_end.hpp"

namespace trigsim {
namespace {

using host::Bytes;
using test::ChipEnd;

constexpr LinkSpeed speed = LinkSpeed::mbit20;

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

TEST_CASE("the host boots its guest, and times a mark from its first bit") {
  host::Iserver server({});
  Time marked = never;
  server.exchange().on_mark([&](const host::Mark& mark) { marked = mark.time; });
  Host host("host", speed, {2, 7, 9}, server);

  Bytes boot_file;
  Bytes reply;
  Time sent{};
  ChipEnd guest("guest", [&](LinkPort& link) {
    boot_file = link.read(3);
    sc_core::wait(to_kernel(1ms - now()));
    link.write(host::Packet(host::Tag::mark).text("go").int32(1).framed());
    sent = now();
    reply = link.read(8);
  });
  Link wire("wire", Engine::fast);
  host.link.bind(wire.a);
  guest.link.bind(wire.b);
  sc_core::sc_start();

  CHECK(boot_file == Bytes{2, 7, 9});
  CHECK(reply == host::success().framed());
  CHECK(std::chrono::floor<std::chrono::nanoseconds>(marked) == 1ms);
  // The host's 10 us, and eight bytes of at least 11 bits each.
  CHECK(guest.finished - sent >= 10us + 8 * 550ns);
  CHECK(guest.finished - sent < 15us);
  CHECK(host.activity() == "waits for a request");
}

TEST_CASE("a crossbar obeys its configuration commands") {
  Crossbar crossbar;
  const auto send = [&](const Bytes& bytes) {
    Bytes replies;
    for (const std::uint8_t byte : bytes) {
      if (const auto reply = crossbar.configure(byte)) replies.push_back(*reply);
    }
    return replies;
  };
  CHECK(send({0, 4, 9, 1, 20, 31, 3, 0xF2, 2, 9}) == Bytes{0x84});
  CHECK(crossbar.input_of(4) == std::nullopt);
  CHECK(crossbar.input_of(20) == 31);
  CHECK(crossbar.input_of(31) == 20);
  CHECK(send({5, 9, 2, 9}) == Bytes{0x04});
  send({6, 20, 31});
  CHECK_FALSE((crossbar.input_of(20) || crossbar.input_of(31)));
  send({1, 0, 1, 4});
  CHECK_FALSE((crossbar.input_of(0) || crossbar.input_of(1)));
}

TEST_CASE("a route through two switches takes as long as a link with their delay") {
  const Bytes message = counting(200);
  const auto send = [&](LinkPort& link) {
    sc_core::wait(to_kernel(100us));
    link.write(message);
  };
  CrossbarSwitch near("near", speed);
  Crossbar preset;
  preset.connect(0, 31);
  preset.connect(31, 0);
  CrossbarSwitch far("far", speed, preset);
  near.link[17].join(far.link[0]);

  ChipEnd setter("setter", [](LinkPort& link) { link.write(Bytes{1, 3, 17, 3}); });
  Link configuration("configuration", Engine::fast);
  setter.link.bind(configuration.a);
  near.config.bind(configuration.b);

  Bytes received;
  ChipEnd sender("sender", send);
  ChipEnd receiver("receiver", [&](LinkPort& link) { received = link.read(200); });
  sender.link.bind(near.link[3]);
  receiver.link.bind(far.link[31]);

  ChipEnd plain_sender("plain_sender", send);
  ChipEnd plain_receiver("plain_receiver", [](LinkPort& link) { link.read(200); });
  Link plain("plain", Engine::fast, {}, 2 * crossbar_delay(speed));
  plain_sender.link.bind(plain.a);
  plain_receiver.link.bind(plain.b);
  sc_core::sc_start();

  CHECK(received == message);
  CHECK(sender.finished == plain_sender.finished);
  CHECK(receiver.finished == plain_receiver.finished);
}

TEST_CASE("a byte is lost in a switch that has no route for it") {
  Crossbar ring;  // which no port drives
  ring.connect(5, 6);
  ring.connect(5, 1);
  CrossbarSwitch crossbar("crossbar", speed, ring);
  crossbar.link[5].join(crossbar.link[6]);
  ChipEnd sender("sender", [](LinkPort& link) { link.write(Bytes{1}); });
  ChipEnd receiver("receiver", [](LinkPort& link) { link.read(1); });
  sender.link.bind(crossbar.link[0]);
  receiver.link.bind(crossbar.link[1]);
  sc_core::sc_start();
  CHECK(sender.finished == never);
  CHECK(receiver.finished == never);
}

}  // namespace
}  // namespace trigsim
