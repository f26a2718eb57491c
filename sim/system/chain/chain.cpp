#include "sim/system/chain/chain.hpp"

#include <fmt/core.h>

#include <memory>
#include <optional>
#include <utility>

#include "sim/system/chain/back_end.hpp"
#include "sim/system/chain/crossings.hpp"
#include "sim/system/chain/dead_time.hpp"
#include "sim/system/chain/event_log.hpp"
#include "sim/system/chain/settings.hpp"
#include "sim/system/display/event_display.hpp"
#include "sim/system/events/ignored.hpp"
#include "sim/system/events/settings.hpp"

namespace trigsim {
namespace {

// Events are read and solved on the thread's stack.
constexpr std::size_t stack_bytes = 1 << 22;

std::optional<double> events_per_second(const Scenario& scenario) {
  const std::optional<Frequency> rate = event_rate(scenario);
  if (!rate) return std::nullopt;
  return static_cast<double>(rate->hertz);
}

// The trigger supervisor. It puts one event at a time on a crossing and sees it through.
class Chain : public System, public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Chain);
  Chain(const sc_core::sc_module_name& name, const SystemContext& context, const ChainParts& parts)
      : sc_module(name),
        scenario_(context.scenario),
        results_(context.results),
        events_(open_events(context.scenario, &files_)),
        crossings_(events_per_second(context.scenario), context.scenario.seed()),
        engine_(context.engine),
        panel_(read_panel_settings(context.scenario)),
        log_(results_, parts, context.scenario.texts("study.triggers"),
             parts.level2 ? context.scenario.time("level2.deadline") : never),
        display_(context.scenario, parts.contiguity),
        event_probe_(context.scope.child("chain").bits("event", 32)),
        busy_probe_(context.scope.child("chain").bits("busy")),
        level1_probe_(context.scope.child("chain").bits("level1_accept")),
        stopwatch_(context.scope.child("chain")),
        triggers_(context, parts, geometry_of(context.scenario).full_drift_time()) {
    if (parts.level2) {
      back_end_.emplace("back_end", context, *this, triggers_, stopwatch_);
      back_end_->on_answer = [this](int tracks) {
        if (log_.awaits_answer()) log_.answer(tracks, now());
        answered_.notify(sc_core::SC_ZERO_TIME);
      };
    }
    if (parts.level3) display_.follow(back_end_.value().level3());
    SC_THREAD(run);
    set_stack_size(stack_bytes);
  }

  Progress progress() const override { return {drawn_, events_->size().value_or(0), "events"}; }

  void report() override {
    log_.close();
    report_dead_time(crossings_, back_end_ ? back_end_->level3_busy() : Time{}, results_);
    display_.report(results_);
    report_drops(dropped_, results_);
    report_ignored(scenario_, files_, results_);
    if (back_end_) back_end_->report(results_);
    if (!drained_ && outcome()->ending == Ending::finished) {
      results_.notes.emplace_back("The firmware exited before the events ran out.");
    }
  }

 private:
  void run() {
    if (back_end_) back_end_->await_firmware();
    crossings_.open(now());
    while (events_->next(event_)) {
      ++drawn_;
      dropped_ += event_.dropped;
      EventRecord record{.event = event_.index,
                         .origin = event_.origin,
                         .weight = event_.weight,
                         .hits = std::ssize(event_.readout.hits),
                         .crossing = crossings_.draw(event_.index)};
      record.lost = crossings_.dead_for(record.crossing);
      if (record.lost) {
        log_.add(std::move(record));
      } else {
        take(std::move(record));
      }
    }
    await_level3();
    drained_ = true;
    back_end_ ? back_end_->end_run() : end();
  }

  void take(EventRecord record) {
    const Time crossing = record.crossing * crossing_period;
    wait(to_kernel(crossing - now()));
    event_probe_.set(crossing, record.event);
    busy_probe_.set(crossing, 1);
    level1_probe_.set(crossing + level1_latency, 1);
    level1_probe_.set(crossing + crossing_period, 0);

    decide(record);
    record.study_slices = panel_.decide(event_.readout.images, engine_);
    record.latency = stopwatch_.stopped_at() - crossing;
    record.stages = stopwatch_.times();
    display_.add(event_, record.accepted, record.latency);
    if (back_end_) back_end_->dispatch(event_, record);
    log_.add(std::move(record));

    triggers_.clear();
    crossings_.release(back_end_ ? back_end_->await_free() : Release{now(), now(), now()});
    if (!crossings_.random()) {
      await_level3();
      crossings_.wait_until(now());
    }
    busy_probe_.set(now(), 0);
  }

  void decide(EventRecord& record) {
    stopwatch_.start(now());
    if (back_end_) back_end_->acquire(event_);
    triggers_.decide(event_.readout, stopwatch_, record);
    if (back_end_) {
      back_end_->decide(record);
    } else {
      record.accepted = (record.contiguity.slices | record.neural_slices) != 0;
      stopwatch_.stop(now());
    }
  }

  void await_level3() {
    while (log_.awaits_answer()) wait(answered_);
  }

  Outcome starved() override {
    Outcome outcome = back_end_.value().deadlock();
    outcome.reason = fmt::format("the chain waits for {}\n{}", awaited(), outcome.reason);
    return outcome;
  }

  std::string awaited() const {
    if (drained_) return "the firmware to exit, after the end-of-run word";
    if (drawn_ == 0) return "the controller's ready byte";
    if (stopwatch_.running()) return fmt::format("the verdict on event {}", event_.index);
    return "the firmware to read an event's words, or to answer for level 3";
  }

  const Scenario& scenario_;
  Results& results_;
  FileCounts files_;
  std::unique_ptr<EventStream> events_;
  Crossings crossings_;
  Engine engine_;
  Panel panel_;
  EventLog log_;
  EventDisplay display_;
  Probe event_probe_, busy_probe_, level1_probe_;
  Stopwatch stopwatch_;
  Triggers triggers_;
  std::optional<BackEnd> back_end_;

  Event event_;
  DropCounts dropped_;
  std::int64_t drawn_ = 0;
  bool drained_ = false;
  sc_core::sc_event answered_;
};

SystemKind alone(std::string name, std::string description, ChainParts parts) {
  return {std::move(name), std::move(description),
          join({event_settings(), trigger_settings(), display_settings()}),
          [parts](const SystemContext& context) {
            return std::make_unique<Chain>("chain", context, parts);
          }};
}

}  // namespace

std::vector<SystemKind> chain_kinds() {
  const auto whole = [](const SystemContext& context) {
    return std::make_unique<Chain>("chain", context, chain_parts(context.scenario));
  };
  return {{"chain", "Both triggers, with levels 2 and 3 on transputers",
           join({event_settings(), trigger_settings(), back_end_settings(), display_settings()}),
           whole, true},
          alone("contiguity", "The contiguity processor alone", {.contiguity = true}),
          alone("neural", "The analog neural trigger alone", {.neural = true})};
}

}  // namespace trigsim
