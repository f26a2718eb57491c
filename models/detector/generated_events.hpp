#pragma once

#include <cstdint>
#include <memory>

#include "models/detector/detector_config.hpp"
#include "models/detector/event.hpp"
#include "models/detector/sources.hpp"

namespace trigsim {

// `count` events. Each depends only on the settings, the seed and its own index.
std::unique_ptr<EventStream> generate_events(const SourceConfig& source,
                                             const DetectorConfig& detector, std::uint64_t seed,
                                             std::int64_t count);

}  // namespace trigsim
