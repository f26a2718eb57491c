#pragma once

#include <ostream>

#include "models/analog/circuit.hpp"

namespace trigsim {

// Writes the circuit for ngspice, with a transient analysis of this length that is tight enough to
// compare with. Neuron k, from 1, has the input line uk and the outputs pk and nk. Thermal noise is
// left out.
void write_netlist(std::ostream& out, const Circuit& circuit, const Stimulus& stimulus,
                   Time duration);

}  // namespace trigsim
