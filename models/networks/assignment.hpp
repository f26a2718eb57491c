#pragma once

#include <optional>
#include <span>
#include <vector>

#include "models/base/random.hpp"

// Networks that put one of `items` things in each of some slots. Neuron slot * items + item is on
// when that item is in that slot.
namespace trigsim {

// Input voltages that share each slot evenly among its items under a sigmoid, give or take
// `spread`.
std::vector<double> undecided_start(int slots, int items, double spread, RandomStream random);

// The item of each slot. Nothing unless each slot has just one on, and no item is in two.
std::optional<std::vector<int>> read_assignment(std::span<const double> levels, int items);

}  // namespace trigsim
