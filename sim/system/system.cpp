#include "sim/system/system.hpp"

#include <systemc>
#include <utility>

#include "sim/modules/kernel.hpp"

namespace trigsim {

Time System::advance(Time limit) {
  using namespace sc_core;
  if (sc_get_status() == SC_ELABORATION) {
    sc_start(SC_ZERO_TIME);
  } else {
    // Time passes for nothing only while something is still to come.
    const auto rest = to_kernel(limit - now());
    sc_start(rest, sc_time_to_pending_activity() < rest ? SC_EXIT_ON_STARVATION : SC_RUN_TO_TIME);
  }
  if (paused_ || outcome_) {
    // A pause comes in mid-instant, and results must not depend on the order of processes.
    while (sc_pending_activity_at_current_time()) sc_start(SC_ZERO_TIME);
    paused_ = false;
  }
  if (!outcome_ && !sc_pending_activity()) end(starved());
  return now();
}

void System::end(Outcome outcome) {
  if (outcome_) return;
  outcome_ = std::move(outcome);
  pause();
}

void System::pause() {
  if (sc_core::sc_get_status() != sc_core::SC_RUNNING) return;
  paused_ = true;
  sc_core::sc_pause();
}

Outcome System::starved() {
  return {Ending::deadlock, "every process is waiting, and none can be woken"};
}

}  // namespace trigsim
