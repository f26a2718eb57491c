#pragma once

#include <functional>
#include <vector>

#include "models/analog/grid.hpp"
#include "models/networks/segment.hpp"

// The layout of the trigger chip. Of the paper's 48 segments a node, only the 21 that point
// outwards are made: the two directions of a track would stall each other.
namespace trigsim {

inline constexpr int segment_shifts = 2 * Segment::reach + 1;
inline constexpr int neurons_per_column =
    segment_shifts * ((pad_rows - 1) + (pad_rows - 2) + (pad_rows - 3));
inline constexpr int trigger_neurons = neurons_per_column * phi_columns;

// Neurons are numbered by column, then row, rise and shift.
int neuron_of(Segment segment);
Segment segment_of(int neuron);

// The neurons with a hit at both ends, in rising order.
std::vector<int> neurons_with_hits(const Image& image);

// Segments that join head to tail excite each other; those that share a head or a tail inhibit.
Grid segment_weights(double inhibition);
// The same with another excitation, which is also asked about segments that begin up to `gap` rows
// outside the inner one's head. The columns that it is given are not wrapped.
using Excitation = std::function<double(Segment inner, Segment outer)>;
Grid segment_weights(double inhibition, int gap, const Excitation& excitation);

}  // namespace trigsim
