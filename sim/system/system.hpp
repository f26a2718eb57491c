#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "models/base/engine.hpp"
#include "models/base/probe.hpp"
#include "models/base/time.hpp"
#include "sim/report/outcome.hpp"
#include "sim/report/results.hpp"
#include "sim/scenario/scenario.hpp"

namespace trigsim {

class TransputerNetwork;

// What a system is built from. The scenario and the results outlive it.
struct SystemContext {
  const Scenario& scenario;
  Engine engine;
  Scope scope;
  Results& results;
  // For whatever watches firmware. It is called with the network, if the system builds one.
  std::function<void(TransputerNetwork&)> on_network;
};

struct Progress {
  std::int64_t done = 0;
  std::int64_t total = 0;  // 0 when unknown
  std::string unit;        // such as "events"
};

// Something that a scenario can run. Its constructor reads the settings, elaborates its modules and
// declares its probes; `drive` then runs it. It may throw InputError at any time, even from a
// SystemC process.
class System {
 public:
  virtual ~System() = default;

  // Does a little of the work, short of `limit`, and returns the time reached: no probe will report
  // an earlier one. The default runs the SystemC kernel. A system without SystemC overrides it,
  // does one piece of work a call, and calls `end` after the last.
  virtual Time advance(Time limit);

  virtual Progress progress() const { return {}; }

  // Completes the results. Called once, however the run ended.
  virtual void report() = 0;

  // Ends the run, once the present instant is over. The first call counts.
  void end(Outcome outcome = {});
  const std::optional<Outcome>& outcome() const { return outcome_; }
  // Makes `advance` return once the present instant is over.
  void pause();

 protected:
  // How the run ends if the kernel runs out of events first. Override it to say who waits for what.
  virtual Outcome starved();

 private:
  std::optional<Outcome> outcome_;
  bool paused_ = false;
};

using SystemFactory = std::function<std::unique_ptr<System>(const SystemContext&)>;

// What a scenario names with `system = "NAME"`. The kinds are listed in kinds.cpp.
struct SystemKind {
  std::string name;
  std::string description;
  Schema schema;
  SystemFactory build;
  bool runs_firmware = false;  // and so takes the user's own tables as constants
};

template <class Built>
std::unique_ptr<System> build_system(const SystemContext& context) {
  return std::make_unique<Built>(context);
}

}  // namespace trigsim
