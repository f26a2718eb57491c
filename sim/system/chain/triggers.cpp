#include "sim/system/chain/triggers.hpp"

#include "sim/system/chain/settings.hpp"

namespace trigsim {

Triggers::Triggers(const SystemContext& context, const ChainParts& parts, Time drift)
    : drift_(drift) {
  const Scenario& scenario = context.scenario;
  if (parts.contiguity) {
    contiguity_.emplace("contiguity", read_contiguity_program(scenario),
                        scenario.frequency("contiguity.clock"), context.engine,
                        context.scope.child("contiguity"));
    contiguity_->done(contiguity_done);
    contiguity_->slices(contiguity_slices);
    contiguity_->sectors(contiguity_sectors);
    contiguity_->cut_short(cut_short);
  }
  if (parts.neural) {
    neural_.emplace("neural", read_neural_settings(scenario), read_watched_segments(scenario),
                    context.engine, context.scope.child("neural"));
    neural_->done(neural_done);
    neural_->slices(neural_slices);
  }
}

void Triggers::decide(const Readout& readout, Stopwatch& stopwatch, EventRecord& record) {
  const Time crossing = now();
  if (contiguity_) contiguity_->acquire(readout, drift_);
  sc_core::wait(to_kernel(drift_));
  if (neural_) neural_->start(readout.images);

  if (contiguity_) {
    stopwatch.enter(Stage::lattice, now());
    wait_until(contiguity_done);
    record.contiguity = contiguity_->result();
    record.contiguity_latency = contiguity_->done_at() - crossing;
  }
  if (neural_) {
    stopwatch.enter(Stage::analog, now());
    wait_until(neural_done);
    record.neural_slices = neural_slices.read();
    record.neural_latency = neural_->done_at() - crossing;
  }
}

void Triggers::clear() {
  if (contiguity_) contiguity_->clear();
  if (neural_) neural_->clear();
  wait_until(contiguity_done, false);
  wait_until(neural_done, false);
}

}  // namespace trigsim
