#pragma once

#include <optional>

#include "sim/formats/bitmap.hpp"

// Measures of the history of an automaton in one dimension, which has a row for each step.
namespace trigsim::spot {

// The measure entropy of a row for each cell, from its blocks of a few cells. It is 0 to 1.
double spatial_entropy(const Bitmap& history, int states, int step);
// The same for each step of a cell, over the last half of the history.
double temporal_entropy(const Bitmap& history, int states);

// The cells from the first to the last that is not 0 in this row.
int extent(const Bitmap& history, int step);

// How the count of cells that are not 0 grows when the time is doubled, as a power of two.
// It uses only the steps before a pattern that grows from one cell could meet itself round the
// ring.
std::optional<double> growth_dimension(const Bitmap& history, int radius);

}  // namespace trigsim::spot
