#pragma once

#include <span>

#include "models/networks/segment.hpp"

// How the read-out scores the neurons that are on at the strobe.
namespace trigsim {

// The most tails in a window of 8 columns. A window starts at every fourth column.
int fullest_window(std::span<const Segment> on);
// The most segments that follow each other head to tail.
int longest_chain(std::span<const Segment> on);

}  // namespace trigsim
