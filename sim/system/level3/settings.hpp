#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/system/network/settings.hpp"

namespace trigsim {

// The keys of [level3].
inline Schema level3_settings() {
  return {{.name = "level3.finder",
           .fallback = "follower",
           .help = "How the workers link hits: from row to row, or by the segment network",
           .choices = {"follower", "segments"}}};
}

// `constants`, with what the workers' firmware sees of [level3].
inline FirmwareConstants with_level3(FirmwareConstants constants, const Scenario& scenario) {
  constants["level3.segments"] = scenario.text("level3.finder") == "segments";
  return constants;
}

}  // namespace trigsim
