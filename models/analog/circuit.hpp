#pragma once

#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "models/analog/ladder.hpp"
#include "models/analog/network.hpp"
#include "models/base/time.hpp"

namespace trigsim {

inline constexpr double boltzmann = 1.380649e-23;  // joules a kelvin

// The designer's choices. The time constant is that of Denby 1988, section 2; the rest is assumed.
struct ChipDesign {
  Time tau = 1us;
  double capacitance = 10e-12;  // farads on each input line
  double swing = 1;             // volts at an amplifier's full output
  // Farads on each line of a period, if they differ from the value that sets the loads.
  std::vector<double> line_capacitances;
};

// Figure 3 of Denby 1988. Resistors join the normal or the inverted output V of each amplifier to
// the input lines, so that the voltage u of a line obeys Kirchhoff's current law:
//
//   capacitance du/dt = bias + sum of conductance V - load u,   V = swing f(gain (u - offset))
struct Circuit {
  // In siemens, as seen from the capacitors. A negative one hangs on the inverted output.
  Grid conductances;
  std::optional<Ladder> ladder;

  // One for each neuron of a period of the grid.
  std::vector<double> capacitance;  // farads
  std::vector<double> leak;         // siemens to ground
  std::vector<double> load;         // the leak and all the line's conductances
  std::vector<double> gain;         // per volt
  std::vector<double> offset;       // volts

  Response response = Response::sigmoid;
  double swing = 1;
  double bandwidth = 0;    // hertz; 0 for amplifiers that follow at once
  double slew = 0;         // volts a second, given a bandwidth; 0 for no limit
  double temperature = 0;  // kelvin, for the resistors' noise

  // What 1 means in the network that was programmed.
  Time tau{};
  double unit_volts = 1;
  double unit_amps = 1;

  int size() const { return conductances.size(); }
  int period() const { return conductances.period(); }
  bool lags() const { return bandwidth > 0; }
  double pole() const { return 2 * std::numbers::pi * bandwidth; }  // per second
};

// What is applied to a circuit from outside.
struct Stimulus {
  std::vector<double> bias_amps;
  std::vector<double> start_volts;
};

// The ideal chip. Each line's leak is trimmed to bring its load to capacitance / tau, which turns
// the circuit's equation into the network's.
Circuit build_circuit(const Network& network, const ChipDesign& design = {});
Stimulus stimulus_of(const Network& network, const Circuit& circuit);

// The most amps that the amplifiers can send into any line.
double most_excitation(const Circuit& circuit);
// Whether a neuron that starts at 0 V with this bias keeps an output of exactly zero, whatever the
// others do. Leaving such neurons out changes no bit of the rest.
bool holds_off(const Circuit& circuit, double bias_amps);
// The neurons `kept`, in rising order, with the others' outputs tied to ground.
Circuit subcircuit(const Circuit& circuit, std::span<const int> kept);

}  // namespace trigsim
