#pragma once

#include <vector>

#include "models/analog/transient.hpp"
#include "sim/system/system.hpp"

namespace trigsim {

Schema evolution_settings();

// Shows how the chip moves: probes for every trial, and for the first one voltages.csv,
// neurons.csv and two charts.
//
// Probes: chip.trial, chip.energy, and chip.uK and chip.pK for the input and output of neuron K.
class Evolution {
 public:
  Evolution(const SystemContext& context, int neurons);

  // These are called at the start of a trial and after each step.
  void trace(Transient& run, Time started, std::int64_t trial) const;
  void record(Transient& run);

  void record_end(Transient& run);
  void report();

 private:
  struct Shown {
    int neuron;
    Probe input, output;
    Chart::Series volts;
  };

  void sample(Equations& equations, const CircuitState& state, Time time);

  Results& results_;
  Time interval_;
  Time next_sample_{};
  std::vector<int> listed_;
  std::vector<Shown> shown_;
  CsvWriter table_;
  Chart::Series energy_{"Energy"};
  TimeWindow window_;
  Probe trial_probe_, energy_probe_;
};

}  // namespace trigsim
