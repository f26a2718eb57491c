#pragma once

#include <span>

#include "models/analog/circuit.hpp"

// The solver's inner loops, in the widest vector code that the host has. Every result is the same
// to the bit at any width.
namespace trigsim::kernels {

// The voltage that each amplifier drives towards.
void amplify(const Circuit& circuit, std::span<const double> inputs, std::span<double> outputs);

// sums += grid x outputs, adding each line's terms in the order of their sources.
void accumulate(const Grid& grid, std::span<const double> outputs, std::span<double> sums);

// Turns the current into each grounded line into the rate at which its voltage changes.
void charge(const Circuit& circuit, std::span<const double> per_farad,
            std::span<const double> inputs, std::span<double> amps);

// values += factor x rates
void advance(std::span<double> values, double factor, std::span<const double> rates);

}  // namespace trigsim::kernels
