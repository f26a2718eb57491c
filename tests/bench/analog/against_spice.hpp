#pragma once

#include "models/analog/chip_setup.hpp"
#include "tests/support/ngspice.hpp"

namespace trigsim::test {

// All but noise, which the netlist leaves out.
inline constexpr Imperfections every_flaw{.weight_bits = 4,
                                          .untrimmed = true,
                                          .scatter = 0.05,
                                          .stuck_open = 0.02,
                                          .stuck_on = 0.01,
                                          .gain_error = -0.1,
                                          .gain_spread = 0.1,
                                          .offset_spread = 2e-3,
                                          .bandwidth = 5e6,
                                          .slew = 0.5e6,
                                          .segment_ohms = 1000};

Waveforms spice_transient(const Circuit& circuit, const Stimulus& stimulus, Time duration);

// The largest difference in volts on any input line, at every time that ngspice computed.
double largest_difference(const Waveforms& spice, const Circuit& circuit, const Stimulus& stimulus);

}  // namespace trigsim::test
