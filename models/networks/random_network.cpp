#include "models/networks/random_network.hpp"

#include <cmath>

namespace trigsim {

Network random_network(int neurons, Response response, RandomStream random) {
  // Strong enough that a sigmoid's half-way state is unstable.
  const double magnitude = 16 / std::sqrt(neurons);
  const double half_way = response == Response::tanh ? 0 : 0.5;
  Network network{.response = response, .bias = std::vector<double>(neurons)};
  std::vector<Crossing> crossings;
  for (int one = 0; one < neurons; ++one) {
    for (int other = 0; other < one; ++other) {
      const double weight = random.chance(0.5) ? magnitude : -magnitude;
      crossings.push_back({one, other, weight});
      crossings.push_back({other, one, weight});
      network.bias[one] -= weight * half_way;
      network.bias[other] -= weight * half_way;
    }
    network.start.push_back(random.uniform(-1, 1));
  }
  network.weights = {neurons, std::move(crossings)};
  return network;
}

}  // namespace trigsim
