#pragma once

#include <systemc>

#include "models/base/time.hpp"

// Between our time and SystemC's, whose resolution stays at its default of 1 ps.
namespace trigsim {

inline Time now() { return Time{static_cast<Time::rep>(sc_core::sc_time_stamp().value())}; }

inline sc_core::sc_time to_kernel(Time time) { return sc_core::sc_time::from_value(time.count()); }

}  // namespace trigsim
