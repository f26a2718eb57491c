#pragma once

#include <chrono>
#include <cstdint>
#include <numeric>

namespace trigsim {

// Simulated time, in whole picoseconds. Converts from std::chrono's units: `Time t = 39us`.
using Time = std::chrono::duration<std::int64_t, std::pico>;
using namespace std::chrono_literals;

// Later than any run lasts, with room left to add delays to it.
inline constexpr Time never{std::int64_t{1} << 62};

constexpr double in_nanoseconds(Time time) { return static_cast<double>(time.count()) / 1e3; }
constexpr double in_microseconds(Time time) { return static_cast<double>(time.count()) / 1e6; }
constexpr double in_seconds(Time time) { return static_cast<double>(time.count()) / 1e12; }

// The times from `from` up to, but not including, `to`.
struct TimeWindow {
  Time from = Time::zero();
  Time to = never;

  constexpr bool contains(Time time) const { return from <= time && time < to; }
  constexpr bool overlaps(Time begin, Time end) const { return begin < to && end >= from; }
};

struct Frequency {
  std::int64_t hertz = 0;
  auto operator<=>(const Frequency&) const = default;
};

constexpr Frequency megahertz(std::int64_t count) { return {count * 1'000'000}; }

// Converts between cycle counts and time without drift: 30 MHz has no whole period.
class Clock {
 public:
  explicit constexpr Clock(Frequency frequency)
      : cycles_(frequency.hertz / std::gcd(frequency.hertz, Time::period::den)),
        picoseconds_(Time::period::den / std::gcd(frequency.hertz, Time::period::den)) {}

  // When the cycle starts, rounded down. Cycle 0 starts at time 0.
  constexpr Time time_of(std::int64_t cycle) const {
    if (cycles_ == 1) return Time{cycle * picoseconds_};
    return Time{static_cast<std::int64_t>(Wide{cycle} * picoseconds_ / cycles_)};
  }

  // The first cycle that starts at or after `time`.
  constexpr std::int64_t cycle_at(Time time) const {
    if (cycles_ == 1) return (time.count() + picoseconds_ - 1) / picoseconds_;
    return static_cast<std::int64_t>((Wide{time.count()} * cycles_ + picoseconds_ - 1) /
                                     picoseconds_);
  }

 private:
  __extension__ using Wide = __int128;

  // `cycles_` cycles last exactly `picoseconds_`.
  std::int64_t cycles_;
  std::int64_t picoseconds_;
};

}  // namespace trigsim
