#include "sim/system/chain/tally.hpp"

#include <bit>
#include <cmath>

#include "models/detector/image.hpp"

namespace trigsim {

void Tally::add(bool fired, std::optional<Time> latency, double weight) {
  result_.add(fired, latency);
  weighted_ |= weight != 1;
  weights_[fired] += weight;
  squares_[fired] += weight * weight;
}

void Tally::add_slices(std::uint16_t slices, std::optional<Time> latency, double weight) {
  add(slices != 0, latency, weight);
  slices_fired_ = slices_fired_.value_or(0) + std::popcount(slices);
}

void Tally::report(Results& results) const {
  const std::string prefix = "triggers." + result_.name;
  if (slices_fired_) {
    results.set(prefix + ".images", result_.events * theta_slices);
    results.set(prefix + ".slices_fired", *slices_fired_);
  }
  const auto [rejected, accepted] = weights_;
  const double total = rejected + accepted;
  if (!weighted_ || total == 0) return;
  results.set(prefix + ".weighted_fraction", accepted / total);
  // Propagated from the two sums, which are independent.
  results.set(prefix + ".weighted_error",
              std::sqrt(rejected * rejected * squares_[1] + accepted * accepted * squares_[0]) /
                  (total * total));
}

}  // namespace trigsim
