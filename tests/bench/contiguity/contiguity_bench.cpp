// Times the bit-parallel twin against the Verilated RTL, on the same digitised Z decays.

#include <fmt/core.h>

#include <ctime>
#include <vector>

#include "models/detector/generated_events.hpp"
#include "sim/modules/contiguity_circuit.hpp"

namespace trigsim {
namespace {

// Processor time for one event, in microseconds.
template <class Fill>
double time_per_event(const std::vector<Readout>& events, int rounds, Fill fill) {
  const std::clock_t start = std::clock();
  for (int round = 0; round < rounds; ++round) {
    for (const Readout& readout : events) fill(readout);
  }
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
         static_cast<double>(events.size() * rounds);
}

void compare_speeds() {
  std::vector<Readout> events;
  const auto stream = generate_events({.mixture = {{Source::z_decay}}}, DetectorConfig{}, 1, 300);
  for (Event event; stream->next(event);) events.push_back(event.readout);

  fmt::print("{:<6} {:>14} {:>14} {:>6}\n", "mask", "twin, us/event", "RTL, us/event", "ratio");
  for (const std::string& name : mask_names()) {
    const ContiguityProgram program{parse_mask(name)};
    ContiguityCircuit circuit(program);
    const double twin = time_per_event(
        events, 200, [&](const Readout& readout) { fill_lattices(readout.images, program); });
    // All hits are written in one clock, which favours the RTL.
    const double rtl = time_per_event(events, 2, [&](const Readout& readout) {
      circuit.clock({.clear = true});
      circuit.clock({.hits = readout.hits, .start = true});
      while (!circuit.done()) circuit.clock({});
    });
    fmt::print("{:<6} {:>14.2f} {:>14.1f} {:>6.0f}\n", name, twin, rtl, rtl / twin);
  }
}

}  // namespace
}  // namespace trigsim

int main() { trigsim::compare_speeds(); }
