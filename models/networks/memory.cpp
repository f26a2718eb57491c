#include "models/networks/memory.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace trigsim {

std::vector<Pattern> random_patterns(int count, int size, RandomStream random) {
  std::vector<Pattern> patterns(count, Pattern(size));
  for (Pattern& pattern : patterns) {
    for (double& pixel : pattern) pixel = random.chance(0.5) ? 1 : -1;
  }
  return patterns;
}

Pattern with_flips(Pattern pattern, double share, RandomStream random) {
  int left = static_cast<int>(pattern.size());
  auto flips = std::lround(share * left);
  for (double& pixel : pattern) {
    if (random.below(left--) >= flips) continue;
    pixel = -pixel;
    --flips;
  }
  return pattern;
}

double overlap(std::span<const double> levels, const Pattern& pattern) {
  double sum = 0;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    sum += (levels[at] > 0) == (pattern[at] > 0) ? 1 : -1;
  }
  return sum / static_cast<double>(pattern.size());
}

Network hebbian_network(std::span<const Pattern> patterns) {
  // Steep enough to have the capacity of two-state neurons.
  constexpr double gain = 20;
  const int size = static_cast<int>(patterns.front().size());
  std::vector<Crossing> crossings;
  crossings.reserve(static_cast<std::size_t>(size) * size);
  for (int source = 0; source < size; ++source) {
    std::vector<double> sums(size);
    for (const Pattern& pattern : patterns) {
      for (int target = 0; target < size; ++target)
        sums[target] += pattern[source] * pattern[target];
    }
    for (int target = 0; target < size; ++target) {
      if (target != source) crossings.push_back({target, source, sums[target] / size});
    }
  }
  return {.weights = {size, std::move(crossings)},
          .response = Response::tanh,
          .gain = gain,
          .bias = std::vector<double>(size)};
}

Network filter_network(std::span<const Pattern> templates) {
  const int pixels = static_cast<int>(templates.front().size());
  const int size = pixels + static_cast<int>(templates.size());
  std::vector<Crossing> crossings;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    for (int line = pixels; line < size; ++line) {
      const double weight = templates[line - pixels][pixel];
      if (weight != 0) crossings.push_back({line, pixel, weight});
    }
  }
  return {.weights = {size, std::move(crossings)}, .response = Response::linear};
}

void present(const Pattern& image, Network& filter) {
  filter.bias = image;
  filter.bias.resize(filter.size());
  filter.start = filter.bias;
}

int best_template(std::span<const double> input_volts, int pixels) {
  const auto lines = input_volts.subspan(pixels);
  return std::ranges::max_element(lines) - lines.begin();
}

}  // namespace trigsim
