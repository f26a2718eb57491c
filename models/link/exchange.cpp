#include "models/link/exchange.hpp"

namespace trigsim {
namespace {

// Shorter transfers end before a search for their pattern would pay.
constexpr std::int64_t bytes_worth_a_search = 24;

// The times that steer later packets.
constexpr std::array steering_times{&Handshake::wire_free, &Handshake::data_ready,
                                    &Handshake::input_start, &Handshake::held_since,
                                    &Handshake::acknowledge_ready};

// All times before the next packet steer alike.
Time seen_from(Time now, Time time) {
  return time == never ? never : std::max(time - now, Time{-1});
}

struct Moment {
  Exchange exchange;
  Time next_start;
};

bool same_phase(const Moment& earlier, const Exchange& exchange, Time now) {
  for (int side = 0; side < 2; ++side) {
    const Handshake& before = earlier.exchange.ends[side];
    const Handshake& after = exchange.ends[side];
    if (before.awaits_acknowledge != after.awaits_acknowledge) return false;
    for (const auto time : steering_times) {
      if (seen_from(earlier.next_start, before.*time) != seen_from(now, after.*time)) return false;
    }
  }
  return true;
}

// Repeats what happened since `earlier`, stopping short of `until` and of every transfer's end.
void repeat(const Moment& earlier, Exchange& exchange, Time now, Time until) {
  const Time period = now - earlier.next_start;
  std::int64_t repeats = (until - now) / period;
  for (int side = 0; side < 2; ++side) {
    for (const auto count : {&Handshake::unsent, &Handshake::wanted}) {
      const std::int64_t left = exchange.ends[side].*count;
      const std::int64_t used = earlier.exchange.ends[side].*count - left;
      if (used > 0) repeats = std::min(repeats, (left - 1) / used);
    }
  }
  if (repeats <= 0) return;
  for (int side = 0; side < 2; ++side) {
    Handshake& end = exchange.ends[side];
    for (const auto count : {&Handshake::unsent, &Handshake::wanted, &Handshake::acknowledged}) {
      end.*count += repeats * (end.*count - earlier.exchange.ends[side].*count);
    }
    for (const auto time : steering_times) {
      if (end.*time >= now && end.*time != never) end.*time += repeats * period;
    }
  }
}

// Brent's search for a cycle: compare with a moment that is renewed at doubling intervals.
Time skip_repeats(Exchange& exchange, Time until) {
  Time last{};
  Moment earlier{exchange, exchange.next().packet.start};
  std::int64_t age = 0;
  std::int64_t lifetime = 4;
  for (auto next = exchange.next(); next.packet.start <= until;) {
    last = next.packet.start;
    exchange.send(next);
    next = exchange.next();
    const Time now = next.packet.start;
    const bool found =
        now <= until && now > earlier.next_start && same_phase(earlier, exchange, now);
    if (found) {
      repeat(earlier, exchange, now, until);
      next = exchange.next();
    }
    if (found || ++age == lifetime) {
      lifetime = found ? 4 : lifetime * 2;
      age = 0;
      earlier = {exchange, next.packet.start};
    }
  }
  return last;
}

}  // namespace

Time Exchange::skip_to(Time until) {
  until = std::min(until, never - Time{1});
  const auto movable = [&](int from) { return std::min(ends[from].unsent, ends[1 - from].wanted); };
  if (std::max(movable(0), movable(1)) >= bytes_worth_a_search) return skip_repeats(*this, until);
  Time last{};
  for (Departure departure = next(); departure.packet.start <= until; departure = next()) {
    last = departure.packet.start;
    send(departure);
  }
  return last;
}

}  // namespace trigsim
