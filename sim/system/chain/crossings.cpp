#include "sim/system/chain/crossings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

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
  first_ = crossing_after(time);
  ends_.fill(first_);
  drawn_ = first_ - 1;
}

std::int64_t Crossings::draw(std::int64_t event) {
  if (!chance_) return drawn_ = ends_.back();
  const double luck = RandomStream(seed_, "crossing", event).uniform();
  const double empty_crossings = std::floor(std::log1p(-luck) / std::log1p(-*chance_));
  if (empty_crossings > static_cast<double>(last_crossing - drawn_)) {
    throw InputError("events.rate", "so many events at this rate would take over 26 days");
  }
  return drawn_ += 1 + static_cast<std::int64_t>(empty_crossings);
}

std::optional<DeadCause> Crossings::dead_for(std::int64_t crossing) const {
  const auto* end = std::ranges::upper_bound(ends_, crossing);
  if (end == ends_.end()) return std::nullopt;
  return static_cast<DeadCause>(end - ends_.begin());
}

void Crossings::release(const Release& times) {
  ++taken_;
  // However soon the chain is free, a level 1 accept costs the next crossing.
  const ByCause ends{drawn_ + 2, crossing_after(times.decided), crossing_after(times.readout_began),
                     crossing_after(times.free)};
  std::int64_t from = drawn_ + 1;
  for (std::size_t cause = 0; cause < ends.size(); ++cause) {
    ends_[cause] = std::max(from, ends[cause]);
    dead_[cause] += ends_[cause] - from;
    from = ends_[cause];
  }
}

void Crossings::wait_until(Time time) { ends_.fill(std::max(ends_.back(), crossing_after(time))); }

double Crossings::dead_fraction() const {
  if (!random() || taken_ == 0) return 0;
  return std::reduce(dead_.begin(), dead_.end()) / static_cast<double>(ends_.back() - first_);
}

}  // namespace trigsim
