#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sim/modules/link_pins.hpp"
#include "sim/modules/readout_adaptor.hpp"
#include "sim/modules/trigger_adaptor.hpp"
#include "sim/system/chain/level3_load.hpp"
#include "sim/system/chain/triggers.hpp"
#include "sim/system/level3/monitor.hpp"
#include "sim/system/network/network.hpp"

namespace trigsim {

// The keys of [network], [[device]] and [level2].
Schema back_end_settings();
// What the scenario's devices make of the chain. Throws InputError.
ChainParts chain_parts(const Scenario& scenario);

// Levels 2 and 3: the transputer network, and the adaptors that join it to the front end.
class BackEnd : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(BackEnd);
  BackEnd(const sc_core::sc_module_name& name, const SystemContext& context, System& system,
          Triggers& triggers, Stopwatch& stopwatch);

  // Level 3 has found this many tracks in its oldest event.
  std::function<void(int tracks)> on_answer;

  // For the chain's thread, in this order.
  void await_firmware();
  void acquire(const Event& event);
  // Runs from the triggers' results to the verdict.
  void decide(EventRecord& record);
  // Starts the read-out, or throws the hits away.
  void dispatch(const Event& event, const EventRecord& record);
  Release await_free();
  void end_run() { end_of_run_.write(true); }

  Time level3_busy() const { return load_.busy(); }
  Level3Monitor& level3() { return monitor_.value(); }
  void report(Results& results);
  Outcome deadlock() { return network_.deadlock(); }

 private:
  // The wires from a transputer link to an adaptor.
  struct Cable {
    Cable(const TransputerNetwork::FreeLink& link, LinkAdaptor& adaptor, const Scope& scope);

    std::string name;
    LinkPort& port;
    LinkPins pins;
    sc_core::sc_signal<bool> to_transputer, to_adaptor;
  };

  void attach_trigger_adaptor(int device, const Scope& scope, Triggers& triggers);
  void attach_readout_adaptor(int device, const Scope& scope);
  void take_verdict();
  void take_answer();
  void await_or_verdict(const sc_core::sc_signal<bool>& wire, bool level = true);
  void await_words_sent();

  Stopwatch& stopwatch_;
  TransputerNetwork network_;
  std::optional<TriggerAdaptor> trigger_;
  std::optional<ReadoutAdaptor> readout_;
  std::optional<Cable> trigger_cable_, readout_cable_;
  std::optional<Level3Monitor> monitor_;
  sc_core::sc_signal<bool> end_of_run_, sent_, waiting_, receiving_, verdict_valid_, answer_valid_;
  sc_core::sc_signal<std::uint8_t> verdict_, answer_;

  sc_core::sc_event verdict_taken_;
  Time longest_acknowledge_{};
  std::uint8_t last_verdict_ = 0;
  Time decided_at_{};
  bool reading_out_ = false;
  Level3Load load_;
  Time longest_wait_{};
  std::int64_t most_hits_ = 0;
  std::int64_t dropped_hits_ = 0;
};

}  // namespace trigsim
