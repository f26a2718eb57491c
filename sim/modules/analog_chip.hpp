#pragma once

#include <memory>
#include <systemc>
#include <vector>

#include "models/base/probe.hpp"
#include "models/networks/neural_trigger.hpp"

namespace trigsim {

// The resistor-grid chip of one theta slice, programmed as the neural trigger.
//
// Probes: busy, fired, energy, neurons_on, and the input voltage of each watched segment.
// winner_volts and loser_volts follow the neurons that end each image highest and lowest among
// those with both hits; winner and loser name them.
class AnalogChip : public sc_core::sc_module {
 public:
  using Pin =
      sc_core::sc_port<sc_core::sc_signal_inout_if<bool>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

  // Either may stay unbound.
  Pin busy{"busy"};    // from the start to the strobe
  Pin fired{"fired"};  // latched by the strobe, and cleared by the next start

  AnalogChip(const sc_core::sc_module_name& name, std::shared_ptr<const NeuralTrigger> trigger,
             Engine engine, const Scope& scope = {}, const std::vector<Segment>& watched = {});

  // Applies the image's bias currents and releases the input lines. The chip must be idle.
  void start(const Image& image);
  const sc_core::sc_event& strobe_event() const { return strobed_; }
  // As latched by the last strobe.
  const NeuralResult& result() const { return result_; }

 private:
  struct Follower {
    Probe segment, volts;
  };

  void strobe();
  void drive_pins();
  void trace_run(const Image& image, Time started) const;

  std::shared_ptr<const NeuralTrigger> trigger_;
  Engine engine_;
  bool running_ = false;
  NeuralResult pending_, result_;
  sc_core::sc_event started_, due_, strobed_;

  Scope scope_;
  Probe busy_probe_, fired_probe_, energy_probe_, on_probe_;
  Follower winner_, loser_;
  std::vector<Segment> watched_;
  std::vector<Probe> watched_probes_;
};

}  // namespace trigsim
