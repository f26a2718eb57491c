#include "models/networks/calorimeter.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace trigsim {

Calorimeter random_showers(int count, RandomStream random) {
  constexpr int side = Calorimeter::side;
  constexpr double threshold = 12;
  std::vector<double> deposits(Calorimeter::cells);
  for (int shower = 0; shower < count; ++shower) {
    const int row = random.below(side);
    const int column = random.below(side);
    const double peak = random.uniform(30, 500);
    const double width = random.uniform(0.3, 0.9);
    for (int cell = 0; cell < Calorimeter::cells; ++cell) {
      const int down = cell / side - row;
      const int across = cell % side - column;
      const double distance = std::sqrt(down * down + across * across);
      if (distance < 5)
        deposits[cell] += peak * std::exp(-distance / width) * random.uniform(0.5, 1.5);
    }
  }
  Calorimeter calorimeter;
  std::ranges::transform(deposits, calorimeter.energy.begin(), [](double deposit) {
    return static_cast<std::uint8_t>(deposit < threshold ? 0 : std::min(deposit, 255.0));
  });
  return calorimeter;
}

HitCells::HitCells(const Calorimeter& calorimeter) {
  constexpr int side = Calorimeter::side;
  std::vector<int> hit_of(Calorimeter::cells, -1);
  for (int cell = 0; cell < Calorimeter::cells; ++cell) {
    if (calorimeter.energy[cell] == 0) continue;
    const int hit = hit_of[cell] = size();
    cells.push_back(cell);
    neighbours.emplace_back();
    for (const int other :
         {cell >= side ? hit_of[cell - side] : -1, cell % side > 0 ? hit_of[cell - 1] : -1}) {
      if (other < 0) continue;
      neighbours[hit].push_back(other);
      neighbours[other].push_back(hit);
    }
  }
}

Clusters clusters_by_mark(std::span<const int> marks) {
  std::map<int, int> numbers;
  Clusters clusters;
  for (const int mark : marks) {
    clusters.push_back(numbers.try_emplace(mark, numbers.size()).first->second);
  }
  return clusters;
}

Clusters connected_components(const HitCells& hits) {
  Clusters clusters(hits.size(), -1);
  int count = 0;
  for (int first = 0; first < hits.size(); ++first) {
    if (clusters[first] >= 0) continue;
    for (std::vector<int> pending{first}; !pending.empty();) {
      const int hit = pending.back();
      pending.pop_back();
      if (clusters[hit] >= 0) continue;
      clusters[hit] = count;
      pending.insert(pending.end(), hits.neighbours[hit].begin(), hits.neighbours[hit].end());
    }
    ++count;
  }
  return clusters;
}

}  // namespace trigsim
