#pragma once

#include <cstdint>

#include "models/analog/circuit.hpp"

namespace trigsim {

// Each is off at zero. Spreads are standard deviations.
struct Imperfections {
  int weight_bits = 0;       // of a weight's magnitude, with the largest at full scale
  bool untrimmed = false;    // every line has the busiest line's leak, so loads differ
  double scatter = 0;        // of the logarithm of each resistance
  double stuck_open = 0;     // the fraction of the grid's resistors that are missing
  double stuck_on = 0;       // the fraction that conduct as the largest weight does
  double gain_error = 0;     // relative, and common to all amplifiers
  double gain_spread = 0;    // of the logarithm of each amplifier's gain
  double offset_spread = 0;  // volts, at each amplifier's input
  double bandwidth = 0;      // hertz
  double slew = 0;           // volts a second
  double temperature = 0;    // kelvin
  double segment_ohms = 0;   // of an input line, from one crossing to the next

  bool operator==(const Imperfections&) const = default;
};

// One chip of a batch. Its faults belong to its places, whatever network is programmed on it, and
// turning on one imperfection does not change another's draws.
struct ChipSeed {
  std::uint64_t seed = 0;
  std::uint64_t chip = 0;
};

// With no imperfections, this is build_circuit.
Circuit fabricate(const Network& network, const ChipDesign& design, const Imperfections& flaws,
                  ChipSeed seed);

}  // namespace trigsim
