#include "models/networks/assignment.hpp"

#include <algorithm>
#include <cmath>

#include "models/analog/response.hpp"

namespace trigsim {

std::vector<double> undecided_start(int slots, int items, double spread, RandomStream random) {
  std::vector<double> start(slots * items);
  for (double& input : start) input = random.uniform(-spread, spread) - std::log(items - 1);
  return start;
}

std::optional<std::vector<int>> read_assignment(std::span<const double> levels, int items) {
  const auto on = [](double level) { return is_on(Response::sigmoid, level); };
  std::vector<int> chosen;
  for (; !levels.empty(); levels = levels.subspan(items)) {
    const auto slot = levels.first(items);
    const int item = std::ranges::find_if(slot, on) - slot.begin();
    if (std::ranges::count_if(slot, on) != 1 || std::ranges::count(chosen, item) > 0) return {};
    chosen.push_back(item);
  }
  return chosen;
}

}  // namespace trigsim
