#include "sim/modules/analog_chip.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/modules/kernel.hpp"

namespace trigsim {

AnalogChip::AnalogChip(const sc_core::sc_module_name& name,
                       std::shared_ptr<const NeuralTrigger> trigger, Engine engine,
                       const Scope& scope, const std::vector<Segment>& watched)
    : sc_module(name),
      trigger_(std::move(trigger)),
      engine_(engine),
      scope_(scope),
      busy_probe_(scope.bits("busy")),
      fired_probe_(scope.bits("fired")),
      energy_probe_(scope.real("energy")),
      on_probe_(scope.bits("neurons_on", 16)),
      winner_{scope.text("winner"), scope.real("winner_volts")},
      loser_{scope.text("loser"), scope.real("loser_volts")} {
  for (const Segment& segment : watched) {
    if (std::ranges::count(watched_, segment) > 0) continue;
    if (const Probe probe = scope.real(to_string(segment))) {
      watched_.push_back(segment);
      watched_probes_.push_back(probe);
    }
  }

  SC_HAS_PROCESS(AnalogChip);
  SC_METHOD(strobe);
  sensitive << due_;
  dont_initialize();
  // A signal takes one writer, and start() runs in the caller's process.
  SC_METHOD(drive_pins);
  sensitive << started_ << strobed_;
  dont_initialize();
}

void AnalogChip::start(const Image& image) {
  if (running_) throw std::logic_error(std::string(name()) + " was started before its strobe");
  running_ = true;
  // Nothing outside can reach the chip before its strobe, so it runs ahead.
  pending_ = trigger_->decide(image, engine_);
  const Time started = now();
  const Time strobe = trigger_->settings().strobe;
  due_.notify(to_kernel(strobe));
  if (busy.size() > 0 || fired.size() > 0) started_.notify(sc_core::SC_ZERO_TIME);

  busy_probe_.set(started, 1);
  fired_probe_.set(started, 0);
  if (scope_.window().overlaps(started, started + strobe)) trace_run(image, started);
}

void AnalogChip::strobe() {
  running_ = false;
  result_ = pending_;
  busy_probe_.set(now(), 0);
  fired_probe_.set(now(), result_.fired ? 1 : 0);
  strobed_.notify(sc_core::SC_ZERO_TIME);
}

void AnalogChip::drive_pins() {
  if (busy.size() > 0) busy->write(running_);
  if (fired.size() > 0) fired->write(!running_ && result_.fired);
}

void AnalogChip::trace_run(const Image& image, Time started) const {
  std::vector<Segment> segments = watched_;
  std::vector<Probe> probes = watched_probes_;
  if (winner_.volts || loser_.volts || winner_.segment || loser_.segment) {
    const std::vector<Segment> ranking = trigger_->ranking(image);
    for (const Follower* follower : {&winner_, &loser_}) {
      if (ranking.empty()) {
        follower->segment.set_text(started, "none");
        follower->volts.set_real(started, 0);
        continue;
      }
      segments.push_back(follower == &winner_ ? ranking.front() : ranking.back());
      probes.push_back(follower->volts);
      follower->segment.set_text(started, to_string(segments.back()));
    }
  }
  if (segments.empty() && !energy_probe_ && !on_probe_) return;

  for (const NeuralSample& sample : trigger_->record(image, engine_, segments)) {
    const Time time = started + sample.time;
    energy_probe_.set_real(time, sample.energy);
    on_probe_.set(time, sample.neurons_on);
    for (std::size_t at = 0; at < probes.size(); ++at) probes[at].set_real(time, sample.volts[at]);
  }
}

}  // namespace trigsim
