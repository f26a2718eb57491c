#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "models/transputer/processor.hpp"
#include "models/transputer/processor_probes.hpp"
#include "sim/modules/port_links.hpp"

namespace trigsim {

// A T414 or T800. It comes out of reset at time zero, and its pins may stay unbound.
//
// The reference engine wakes for every step. The fast one runs ahead of the kernel until it must
// touch a link, and if news comes for a time that it has passed, it goes back to that time.
class Transputer : public sc_core::sc_module {
 public:
  using Input = sc_core::sc_port<sc_core::sc_signal_in_if<bool>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;
  using Output =
      sc_core::sc_port<sc_core::sc_signal_inout_if<bool>, 1, sc_core::SC_ZERO_OR_MORE_BOUND>;

  SC_HAS_PROCESS(Transputer);
  Transputer(const sc_core::sc_module_name& name, const TransputerConfig& config, Engine engine,
             const Scope& scope = {});

  sc_core::sc_vector<LinkPort> link;
  Input event_request{"event_request"};
  Input reset{"reset"};
  Input analyse{"analyse"};
  Output event_acknowledge{"event_acknowledge"};
  Output error{"error"};

  // The processor after every step that starts by now. Looking changes nothing.
  const Processor& settle();

  // An observer that hears late has heard everything once the node is settled.
  void add_observer(StepObserver& observer) { observers_.push_back(&observer); }

  // At a halt on error or an illegal instruction.
  const sc_core::sc_event& halted_event() const { return halted_event_; }

  // If set, it hears that the processor has been idle from then until now.
  std::function<void(Time since)> on_idle;

 private:
  struct Pins {
    bool event_request = false;
    bool reset = false;
    bool analyse = false;
    bool operator==(const Pins&) const = default;
  };

  struct PinChange {
    Time time;
    Pins levels;
  };

  struct Outputs {
    bool error = false;
    bool event_acknowledge = false;
    bool halted = false;
    bool operator==(const Outputs&) const = default;
  };

  void start_of_simulation() override;
  void on_wake();
  void on_pin();
  void synchronise();
  void catch_up(Cycle cycle);
  void choose_observers();
  Time observed_horizon() const;
  void take_news();
  Outputs outputs() const;
  void show_outputs();
  void run_ahead();
  Cycle span() const;
  void plan_wake();
  Time next_news() const;
  Time local_time() const;

  Engine engine_;
  PortLinks links_;
  Processor processor_;
  ProcessorProbes probes_;
  std::vector<StepObserver*> observers_;  // the processor has those whose window is open
  Alarm wake_;
  sc_core::sc_event halted_event_;
  Outputs shown_;
  Pins pins_;
  std::deque<PinChange> pin_changes_;

  Cycle ahead_to_ = 0;  // it has taken the steps that start before this cycle, and may undo them
  Cycle last_news_ = 0;
};

}  // namespace trigsim
