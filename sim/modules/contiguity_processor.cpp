#include "sim/modules/contiguity_processor.hpp"

#include <algorithm>
#include <utility>

namespace trigsim {

ContiguityProcessor::ContiguityProcessor(const sc_core::sc_module_name& name,
                                         ContiguityProgram program, Frequency frequency,
                                         Engine engine, const Scope& scope)
    : RtlModule(name, frequency, scope),
      program_(std::move(program)),
      engine_(engine),
      window_(scope.window()),
      circuit_(program_, scope),
      done_probe_(scope.bits("done")),
      slices_probe_(scope.bits("slices", theta_slices)),
      sectors_probe_(scope.bits("sectors", phi_sectors)),
      cut_short_probe_(scope.bits("cut_short")) {}

void ContiguityProcessor::acquire(const Readout& readout, Time drift) {
  crossing_ = now();
  complete_ = crossing_ + drift;
  const std::int64_t start = clock().cycle_at(complete_);
  const Time latest_end = clock().time_of(start + max_mask_switches + max_fill_steps + 2);
  on_rtl_ = engine_ == Engine::reference ||
            ((clock_traced() || circuit_.traced()) && window_.overlaps(crossing_, latest_end));
  if (on_rtl_) {
    drifting_ = readout.hits;
    await_inputs();
  } else {
    result_ = fill_lattices(readout.images, program_);
    wake_at(clock().time_of(start + sequencer_cycles(program_, result_)));
  }
}

void ContiguityProcessor::clear() {
  clearing_ = true;
  wake();
}

void ContiguityProcessor::on_edge() {
  if (on_rtl_) clock_rtl();
  if (clearing_) {
    drive(false);
  } else if (!on_rtl_ || circuit_.done()) {
    drive(true);
  } else {
    await_inputs();
  }
  clearing_ = false;
}

void ContiguityProcessor::await_inputs() {
  wake_at(drifting_.empty() ? complete_
                            : std::min(complete_, crossing_ + drifting_.front().arrival));
}

void ContiguityProcessor::clock_rtl() {
  const auto arrived = [&](const Hit& hit) { return crossing_ + hit.arrival <= now(); };
  const auto count = std::ranges::find_if_not(drifting_, arrived) - drifting_.begin();
  circuit_.clock({.hits = drifting_.first(count), .start = now() >= complete_, .clear = clearing_});
  drifting_ = drifting_.subspan(count);
  result_ = circuit_.result();
  trace_edge();
  circuit_.report(now());
}

void ContiguityProcessor::drive(bool finished) {
  if (finished) done_at_ = now();
  const ContiguityResult shown = finished ? result_ : ContiguityResult{};
  done.write(finished);
  slices.write(shown.slices);
  sectors.write(shown.sectors);
  cut_short.write(shown.cut_short);
  done_probe_.set(now(), finished);
  slices_probe_.set(now(), shown.slices);
  sectors_probe_.set(now(), shown.sectors);
  cut_short_probe_.set(now(), shown.cut_short);
}

}  // namespace trigsim
