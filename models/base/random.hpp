#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace trigsim {

// A SplitMix64 stream that depends only on the run's seed, its name and an index such as the
// event number. Use Boost.Random's distributions on it: the standard's differ between libraries.
class RandomStream {
 public:
  using result_type = std::uint64_t;

  constexpr RandomStream(std::uint64_t seed, std::string_view name, std::uint64_t index = 0)
      : state_(mix(seed + increment)) {
    for (const char letter : name) state_ = mix(state_ + static_cast<unsigned char>(letter));
    state_ = mix(state_ + mix(index + increment));
  }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  constexpr result_type operator()() { return mix(state_ += increment); }

  // In [0, 1).
  constexpr double uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }
  constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }
  constexpr bool chance(double probability) { return uniform() < probability; }
  // In [0, count).
  constexpr int below(int count) { return static_cast<int>(uniform() * count); }

 private:
  static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace trigsim
