#include "models/analog/ladder.hpp"

#include <cmath>

namespace trigsim {
namespace {

// For each resistor, the share of the voltage before it that is left at its crossing when every
// output is at 0 V.
std::vector<double> dividers(const Ladder& ladder, std::span<const Crossing> line) {
  std::vector<double> shares(line.size());
  double beyond = 0;  // siemens to ground, looking outwards
  for (std::size_t at = line.size(); at-- > 0;) {
    beyond += std::abs(line[at].value);
    shares[at] = 1 / (1 + beyond * ladder.ohms_before(line, at));
    beyond *= shares[at];
  }
  return shares;
}

double line_power(const Ladder& ladder, std::span<const Crossing> line, double volts,
                  std::span<const double> output_volts) {
  const std::vector<double> shares = dividers(ladder, line);
  // Norton's current of all that lies at and beyond each crossing.
  std::vector<double> amps(line.size());
  double beyond = 0;
  for (std::size_t at = line.size(); at-- > 0;) {
    amps[at] = beyond + line[at].value * output_volts[line[at].source];
    beyond = amps[at] * shares[at];
  }
  double watts = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const double ohms = ladder.ohms_before(line, at);
    const double here = (volts + amps[at] * ohms) * shares[at];
    const double across = std::copysign(1, line[at].value) * output_volts[line[at].source] - here;
    watts += (here - volts) * (here - volts) / ohms + std::abs(line[at].value) * across * across;
    volts = here;
  }
  return watts;
}

}  // namespace

std::vector<std::vector<Crossing>> Ladder::lines() const {
  std::vector<std::vector<Crossing>> all(resistors.size());
  for (const Crossing& resistor : resistors.crossings()) all[resistor.target].push_back(resistor);
  return all;
}

// By reciprocity, an output drives the capacitor as the capacitor would drive that output.
Grid equivalent_conductances(const Ladder& ladder) {
  std::vector<Crossing> equivalent;
  for (const std::vector<Crossing>& line : ladder.lines()) {
    const std::vector<double> shares = dividers(ladder, line);
    double share = 1;
    for (std::size_t at = 0; at < line.size(); ++at) {
      share *= shares[at];
      equivalent.push_back({line[at].target, line[at].source, line[at].value * share});
    }
  }
  return {ladder.resistors.size(), std::move(equivalent)};
}

double ladder_power(const Ladder& ladder, std::span<const double> input_volts,
                    std::span<const double> output_volts) {
  double watts = 0;
  for (int at = 0; const std::vector<Crossing>& line : ladder.lines()) {
    watts += line_power(ladder, line, input_volts[at++], output_volts);
  }
  return watts;
}

}  // namespace trigsim
