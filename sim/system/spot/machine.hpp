#pragma once

#include "sim/system/spot/activity.hpp"
#include "sim/system/spot/switchboard.hpp"

namespace trigsim::spot {

// SPOT with its firmware loaded. It times the updates between the firmware's marks "start" and
// "stop". A model derives from it, to provide the inputs and to interpret what comes back.
class Machine : public System {
 public:
  // Throws InputError if the firmware does not fit the boards.
  Machine(const SystemContext& context, const Switchboard& wiring,
          FirmwareConstants constants = {});

  void report() final;

 protected:
  struct Interval {
    std::int64_t updates = 0;
    Time length{};
  };

  virtual void receive(const host::Block& block);
  virtual void report_model() {}

  void provide(const std::string& name, host::Words words);
  const Scenario& scenario() const { return scenario_; }
  Results& results() { return results_; }
  std::int64_t updates() const { return updates_; }
  // Between the last pair of marks.
  const Interval& last_interval() const { return last_interval_; }

 private:
  Machine(const SystemContext& context, const Switchboard& wiring, NetworkDescription description);

  Outcome starved() final { return network_.deadlock(); }
  void note(const host::Mark& mark);

  const Scenario& scenario_;
  Results& results_;
  Switchboard wiring_;
  TransputerNetwork network_;
  ActivityMeter meter_;
  Activity at_start_;
  Activity timed_;
  std::int64_t updates_ = 0;
  Interval last_interval_;
};

// A kind of system with the machine's settings after its own. The firmware is in apps/spot.
SystemKind kind(std::string name, std::string description, const std::string& firmware,
                const Schema& settings, SystemFactory build);

int workers_of(const Scenario& scenario);
Key columns_key();
// Throws InputError unless it divides the number of workers.
int columns_of(const Scenario& scenario);

// Shorthand for the many settings that are counts or fractions.
Key count_key(std::string name, int fallback, std::string help, int min, int max);
Key fraction_key(std::string name, std::string fallback, std::string help);

}  // namespace trigsim::spot
