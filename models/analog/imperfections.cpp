#include "models/analog/imperfections.hpp"

#include <algorithm>
#include <boost/random/normal_distribution.hpp>
#include <cmath>

#include "models/analog/ladder.hpp"
#include "models/base/random.hpp"

namespace trigsim {
namespace {

// An amplifier that only slews still needs a pole, placed well above the lines' own.
constexpr double slewing_bandwidth_in_tau = 100;

// A random number for each place on one chip.
class Draws {
 public:
  Draws(ChipSeed seed, std::string_view name) : seed_(RandomStream(seed.seed, name, seed.chip)()) {}

  double uniform(int line, int source) const { return stream(line, source).uniform(); }
  double normal(int line, int source = -1) const {
    RandomStream random = stream(line, source);
    return boost::random::normal_distribution<double>()(random);
  }

 private:
  RandomStream stream(int line, int source) const {
    return {seed_, "", static_cast<std::uint64_t>(line) << 32 | static_cast<std::uint32_t>(source)};
  }

  std::uint64_t seed_;
};

double largest(const Grid& grid) {
  double value = 0;
  for (const double entry : grid.values()) value = std::max(value, std::abs(entry));
  return value;
}

Grid rounded(const Grid& weights, int bits) {
  const double level = largest(weights) / (std::ldexp(1, bits) - 1);
  if (level == 0) return weights;
  return weights.mapped([&](double weight) { return level * std::round(weight / level); });
}

void spoil_resistors(Circuit& circuit, const Imperfections& flaws, ChipSeed seed) {
  const Draws scatter(seed, "resistor scatter");
  const Draws stuck(seed, "stuck resistors");
  const double full_scale = largest(circuit.conductances);
  std::vector<Crossing> resistors = circuit.conductances.crossings();
  for (auto& [line, source, siemens] : resistors) {
    const double draw = stuck.uniform(line, source);
    if (draw < flaws.stuck_open)
      siemens = 0;
    else if (draw >= 1 - flaws.stuck_on)
      siemens = std::copysign(full_scale, siemens);
    siemens *= std::exp(flaws.scatter * scatter.normal(line, source));
  }
  circuit.conductances = Grid(circuit.size(), std::move(resistors));
  for (int line = 0; line < circuit.size(); ++line) {
    circuit.leak[line] *= std::exp(flaws.scatter * scatter.normal(line));
  }
}

void spoil_amplifiers(Circuit& circuit, const Imperfections& flaws, ChipSeed seed) {
  const Draws gain(seed, "amplifier gain");
  const Draws offset(seed, "amplifier offset");
  for (int at = 0; at < circuit.period(); ++at) {
    circuit.gain[at] *= (1 + flaws.gain_error) * std::exp(flaws.gain_spread * gain.normal(at));
    circuit.offset[at] = flaws.offset_spread * offset.normal(at);
  }
  circuit.slew = flaws.slew;
  circuit.bandwidth = flaws.bandwidth == 0 && flaws.slew > 0
                          ? slewing_bandwidth_in_tau / in_seconds(circuit.tau)
                          : flaws.bandwidth;
}

}  // namespace

Circuit fabricate(const Network& network, const ChipDesign& design, const Imperfections& flaws,
                  ChipSeed seed) {
  if (flaws == Imperfections{}) return build_circuit(network, design);

  const bool spoils_resistors = flaws.scatter > 0 || flaws.stuck_open > 0 || flaws.stuck_on > 0;
  const bool repeats = !spoils_resistors && flaws.gain_spread == 0 && flaws.offset_spread == 0 &&
                       flaws.segment_ohms == 0;
  Network programmed = network;
  if (flaws.weight_bits > 0) programmed.weights = rounded(network.weights, flaws.weight_bits);
  if (!repeats) programmed.weights = Grid(network.size(), programmed.weights.crossings());

  Circuit circuit = build_circuit(programmed, design);
  if (flaws.untrimmed) circuit.leak.assign(circuit.period(), std::ranges::min(circuit.leak));
  if (spoils_resistors) spoil_resistors(circuit, flaws, seed);
  if (flaws.segment_ohms > 0) {
    circuit.ladder = Ladder{circuit.conductances, flaws.segment_ohms};
    circuit.conductances = equivalent_conductances(*circuit.ladder);
  }
  circuit.load = circuit.conductances.line_sums([](double siemens) { return std::abs(siemens); });
  for (int at = 0; at < circuit.period(); ++at) circuit.load[at] += circuit.leak[at];

  spoil_amplifiers(circuit, flaws, seed);
  circuit.temperature = flaws.temperature;
  return circuit;
}

}  // namespace trigsim
