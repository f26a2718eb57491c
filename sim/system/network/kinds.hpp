#pragma once

#include "sim/system/system.hpp"

namespace trigsim {

// A user's own firmware.
SystemKind network_kind();
SystemKind link_bandwidth_kind();

}  // namespace trigsim
