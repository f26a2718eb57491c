#include "models/link/exchange.hpp"

#include <catch2/catch.hpp>

#include "models/base/random.hpp"
#include "models/link/wire.hpp"

namespace trigsim {
namespace {

void step_to(Exchange& exchange, Time until) {
  for (auto next = exchange.next(); next.packet.start <= until; next = exchange.next()) {
    exchange.send(next);
  }
}

auto progress(const Handshake& end) {
  return std::tuple(end.unsent, end.wanted, end.acknowledged, end.awaits_acknowledge,
                    end.output_end, end.input_end, end.held_since, end.next_packet().start);
}

double kilobytes_per_second(Chip chip, LinkSpeed speed, int directions) {
  constexpr int bytes = 100'000;
  Exchange exchange{{{{link_timing(chip, speed)}, {link_timing(chip, speed)}}}};
  for (int side = 0; side < directions; ++side) {
    exchange.ends[side].start_output(bytes, side * 130ns);
    exchange.ends[1 - side].start_input(bytes, 0ns);
  }
  return directions * bytes / in_seconds(exchange.skip_to(never)) / 1000;
}

}  // namespace

TEST_CASE("packet timing gives the data sheets' rates") {
  using enum LinkSpeed;
  const auto [chip, speed, one_way, both_ways] = GENERATE(table<Chip, LinkSpeed, double, double>({
      {Chip::t800, mbit5, 450, 670},
      {Chip::t800, mbit10, 910, 1250},
      {Chip::t800, mbit20, 1740, 2350},
      {Chip::t414, mbit10, 400, 800},
      {Chip::t414, mbit20, 800, 1600},
  }));
  CHECK(kilobytes_per_second(chip, speed, 1) == Approx(one_way).epsilon(0.03));
  CHECK(kilobytes_per_second(chip, speed, 2) == Approx(both_ways).epsilon(0.03));
}

TEST_CASE("skipping packets ends where sending each one does") {
  const std::uint64_t seed = GENERATE(range(0, 200));
  CAPTURE(seed);
  RandomStream random(seed, "traffic");
  const auto speed = std::array{LinkSpeed::mbit5, LinkSpeed::mbit10, LinkSpeed::mbit20}[seed % 3];
  const auto timing = [&] {
    return link_timing(random.chance(0.3) ? Chip::t414 : Chip::t800, speed);
  };
  Exchange stepped{{{{timing()}, {timing()}}}, random.below(3) * crossbar_delay(speed)};
  Exchange skipped = stepped;
  Time now{};
  for (int turn = 0; turn < 60; ++turn) {
    const int side = random.below(2);
    const int count = 1 + random.below(1 << random.below(11));
    const Time start = now + (1 + random.below(900)) * 1ns;
    const bool sends = random.chance(0.5);
    for (Handshake* end : {&stepped.ends[side], &skipped.ends[side]}) {
      if (sends && end->unsent == 0 && !end->awaits_acknowledge) end->start_output(count, start);
      if (!sends && end->wanted == 0) end->start_input(count, start);
    }
    now += random.below(1 << random.below(20)) * 1ns;
    step_to(stepped, now);
    skipped.skip_to(now);
    REQUIRE((progress(stepped.ends[0]) == progress(skipped.ends[0]) &&
             progress(stepped.ends[1]) == progress(skipped.ends[1])));
  }
}

TEST_CASE("a byte that nobody asked for waits unacknowledged") {
  const LinkTiming timing = link_timing(Chip::t800, LinkSpeed::mbit20);
  Exchange exchange{{{{timing}, {timing}}}};
  exchange.ends[0].start_output(1, 0ns);
  exchange.skip_to(never);
  CHECK(exchange.ends[0].output_end == never);
  CHECK(exchange.ends[1].held_byte_end() == 550ns);

  exchange.ends[1].start_input(1, 10us);
  exchange.skip_to(never);
  CHECK(exchange.ends[1].input_end == 10us);
  CHECK(exchange.ends[0].output_end == 10us + 100ns);
}

TEST_CASE("a data packet is 1, 1, the byte from its lowest bit, 0") {
  std::vector<std::pair<Time, bool>> edges;
  for_each_edge({0ns, Packet::Kind::data}, 0b1000'0110, 1ns,
                [&](Time time, bool high) { edges.emplace_back(time, high); });
  CHECK(edges ==
        decltype(edges){
            {0ns, true}, {2ns, false}, {3ns, true}, {5ns, false}, {9ns, true}, {10ns, false}});
}

}  // namespace trigsim
