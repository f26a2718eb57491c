#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "models/detector/detector_config.hpp"
#include "models/detector/event.hpp"
#include "sim/formats/event_file.hpp"

namespace trigsim {

// Streams the events of space-point and HepMC files, in the order given. A folder stands for the
// files in and below it, in natural order (event2 before event10). Throws InputError.
// `counts`, if given, must outlive the stream.
std::unique_ptr<EventStream> read_events(const std::vector<std::filesystem::path>& paths,
                                         const DetectorConfig& detector, std::uint64_t seed,
                                         FileCounts* counts = nullptr);

}  // namespace trigsim
