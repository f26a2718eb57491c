#pragma once

#include <memory>

#include "models/detector/event.hpp"
#include "models/detector/geometry.hpp"
#include "sim/formats/event_file.hpp"
#include "sim/formats/line_reader.hpp"

namespace trigsim {

inline constexpr std::size_t most_points_in_event = 1'000'000;

// Reads measured points, from the current line on. docs/detector.md describes the format.
std::unique_ptr<EventFile> read_space_points(LineReader lines, const Geometry& geometry,
                                             FileCounts& counts);

}  // namespace trigsim
