#pragma once

#include <span>
#include <vector>

#include "models/analog/grid.hpp"

namespace trigsim {

// Input lines that have resistance. Each starts at its capacitor and has one segment before each
// amplifier's crossing, in their order. The output lines are taken to have none.
struct Ladder {
  Grid resistors;  // in siemens, as made; a negative one hangs on the inverted output
  double segment_ohms = 0;

  // The resistors of each line, from the capacitor outwards.
  std::vector<std::vector<Crossing>> lines() const;
  // The wire from the resistor before, or from the capacitor.
  double ohms_before(std::span<const Crossing> line, std::size_t resistor) const {
    return segment_ohms * (line[resistor].source - (resistor > 0 ? line[resistor - 1].source : -1));
  }
};

// The ideal grid that feeds the capacitors exactly the same currents.
Grid equivalent_conductances(const Ladder& ladder);

// The watts lost in the resistors and the wires.
double ladder_power(const Ladder& ladder, std::span<const double> input_volts,
                    std::span<const double> output_volts);

}  // namespace trigsim
