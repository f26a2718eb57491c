#include "tests/bench/analog/against_spice.hpp"

#include <cmath>
#include <sstream>

#include "sim/formats/netlist.hpp"
#include "tests/support/files.hpp"

namespace trigsim::test {

Waveforms spice_transient(const Circuit& circuit, const Stimulus& stimulus, Time duration) {
  std::ostringstream netlist;
  write_netlist(netlist, circuit, stimulus, duration);
  const ScratchFolder folder;
  return run_ngspice(folder.write("chip.cir", netlist.view()));
}

double largest_difference(const Waveforms& spice, const Circuit& circuit,
                          const Stimulus& stimulus) {
  std::vector<const std::vector<double>*> lines(circuit.size());
  for (int line = 0; line < circuit.size(); ++line) {
    lines[line] = &spice.at("v(u" + std::to_string(line + 1) + ")");
  }
  Transient run(circuit, stimulus);
  double largest = 0;
  for (std::size_t point = 0; const double seconds : spice.at("time")) {
    const Time time{std::llround(seconds * 1e12)};
    while (run.time() < time) run.step();
    const CircuitState state = run.state_at(time);
    for (int line = 0; line < circuit.size(); ++line) {
      const double difference = std::abs(state[line] - lines[line]->at(point));
      if (!(difference <= largest)) largest = std::isnan(difference) ? HUGE_VAL : difference;
    }
    ++point;
  }
  return largest;
}

}  // namespace trigsim::test
