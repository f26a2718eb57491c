#pragma once

#include "models/analog/network.hpp"
#include "models/base/random.hpp"

namespace trigsim {

// The chip of the paper's figure 3: fully connected and symmetric, with random signs and an empty
// diagonal. Each bias centres its neuron when all outputs are half-way.
Network random_network(int neurons, Response response, RandomStream random);

}  // namespace trigsim
