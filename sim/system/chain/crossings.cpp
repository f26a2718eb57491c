#include "sim/system/chain/crossings.hpp"

#include <algorithm>
#include <cmath>

#include "models/base/input_error.hpp"
#include "models/base/random.hpp"

namespace trigsim {
namespace {

constexpr std::int64_t last_crossing = never / crossing_period / 2;

std::int64_t crossing_after(Time time) { return time / crossing_period + 1; }

}  // namespace

Crossings::Crossings(std::optional<double> events_per_second, std::uint64_t seed) : seed_(seed) {
  if (!events_per_second) return;
  chance_ = *events_per_second * in_seconds(crossing_period);
  if (*chance_ > 1) {
    throw InputError("events.rate", "events cannot come faster than the crossings, at 45.45kHz");
  }
}

void Crossings::open(Time time) {
  first_ = next_live_ = crossing_after(time);
  drawn_ = first_ - 1;
}

std::int64_t Crossings::draw(std::int64_t event) {
  if (!chance_) return drawn_ = next_live_;
  const double luck = RandomStream(seed_, "crossing", event).uniform();
  const double empty_crossings = std::floor(std::log1p(-luck) / std::log1p(-*chance_));
  if (empty_crossings > static_cast<double>(last_crossing - drawn_)) {
    throw InputError("events.rate", "so many events at this rate would take over 26 days");
  }
  return drawn_ += 1 + static_cast<std::int64_t>(empty_crossings);
}

void Crossings::release(Time time) {
  // However soon the chain is free, a level 1 accept costs the next crossing.
  next_live_ = std::max(drawn_ + 2, crossing_after(time));
  dead_ += next_live_ - drawn_ - 1;
}

double Crossings::dead_fraction() const {
  return dead_ == 0 ? 0 : static_cast<double>(dead_) / static_cast<double>(next_live_ - first_);
}

}  // namespace trigsim
