#include "sim/modules/transputer.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace trigsim {
namespace {

// These steer how far a node runs ahead. They change the speed, and never a result.
constexpr Cycle shortest_span = 1024;
constexpr Cycle longest_span = Cycle{1} << 25;
constexpr Cycle slack = 1024;  // room to finish a trace
// Stopping and starting costs the host about as much as this many cycles of native code.
constexpr double cost_of_a_stop = 4000;

bool level(const Transputer::Input& pin) { return pin.size() > 0 && pin->read(); }

}  // namespace

Transputer::Transputer(const sc_core::sc_module_name& name, const TransputerConfig& config,
                       Engine engine, const Scope& scope)
    : sc_module(name),
      link("link", links_per_chip,
           [&](const char* port, std::size_t index) {
             return new LinkPort(port, link_timing(config.chip, config.link_speeds[index]));
           }),
      engine_(engine),
      links_(link),
      processor_(config, engine, links_),
      probes_(scope) {
  SC_METHOD(on_wake);
  sensitive << wake_.event();
  for (const LinkPort& port : link) sensitive << port.news_event();
  SC_METHOD(on_pin);
  sensitive << event_request << reset << analyse;
}

void Transputer::start_of_simulation() {
  pins_.reset = level(reset);
  processor_.set_reset(true);
  processor_.set_reset(pins_.reset);
}

const Processor& Transputer::settle() {
  if (sc_core::sc_start_of_simulation_invoked()) {
    synchronise();
    plan_wake();
  }
  return processor_;
}

void Transputer::on_wake() {
  synchronise();
  if (engine_ == Engine::fast) run_ahead();
  plan_wake();
}

// A pin acts a picosecond late, so that the order of the processes in this instant cannot matter.
void Transputer::on_pin() {
  const Pins levels{level(event_request), level(reset), level(analyse)};
  if (pin_changes_.empty() && levels == pins_) return;
  pin_changes_.push_back({now() + Time{1}, levels});
  plan_wake();
}

void Transputer::synchronise() {
  const Time present = now();
  catch_up(processor_.clock().cycle_at(present));
  if (!observers_.empty()) choose_observers();
  if (local_time() == present) show_outputs();
  if (next_news() <= present) take_news();
  if (local_time() != present) return;
  probes_.report(present, processor_);
  processor_.step();
}

void Transputer::catch_up(Cycle cycle) {
  if (ahead_to_ > 0 && !processor_.observers().empty()) {
    // Only now is it certain which steps stand, so they are taken again for the observers.
    processor_.undo();
    processor_.run_observed(std::min(cycle, ahead_to_));
  } else if (cycle < ahead_to_) {
    processor_.undo();
    while (processor_.statistics().cycles < cycle) processor_.run(cycle);
  }
  ahead_to_ = 0;
  if (on_idle && processor_.statistics().cycles < cycle) on_idle(local_time());
  processor_.idle_until(cycle);
}

void Transputer::choose_observers() {
  std::vector<StepObserver*>& listening = processor_.observers();
  for (StepObserver* observer : observers_) {
    const bool listens = observer->window().contains(now());
    if (listens == (std::ranges::find(listening, observer) != listening.end())) continue;
    if (listens) {
      listening.push_back(observer);
      observer->on_entry(processor_);
    } else {
      std::erase(listening, observer);
    }
  }
}

// A run ahead ends where an observer's window opens or closes.
Time Transputer::observed_horizon() const {
  Time horizon = never;
  for (const StepObserver* observer : observers_) {
    const auto [from, to] = observer->window();
    if (now() >= to) continue;
    horizon = std::min(horizon, now() < from || observer->keeps_step() ? from : to);
  }
  return horizon;
}

void Transputer::take_news() {
  last_news_ = processor_.statistics().cycles;
  const Time present = now();
  for (int index = 0; index < links_per_chip; ++index) {
    LinkPort& port = link[index];
    if (port.next_news() > present) continue;
    if (port.output_done()) {
      port.end_output();
      processor_.output_done(index);
    }
    if (port.input_done()) processor_.input_done(index, port.end_input());
  }
  // After the transfers, which can start a watch; and a link's news can end that on the others.
  for (int index = 0; index < links_per_chip; ++index) {
    if (link[index].watching() && link[index].byte_waiting()) processor_.byte_waiting(index);
  }
  for (; !pin_changes_.empty() && pin_changes_.front().time <= present; pin_changes_.pop_front()) {
    const Pins before = std::exchange(pins_, pin_changes_.front().levels);
    if (pins_.analyse != before.analyse) processor_.set_analyse(pins_.analyse);
    if (pins_.reset != before.reset) processor_.set_reset(pins_.reset);
    if (pins_.event_request != before.event_request) {
      processor_.set_event_request(pins_.event_request);
    }
  }
}

Transputer::Outputs Transputer::outputs() const {
  const State& state = processor_.state();
  return {error.size() > 0 && state.error, event_acknowledge.size() > 0 && state.event_acknowledge,
          state.status == Status::halted_on_error || state.status == Status::illegal_instruction};
}

void Transputer::show_outputs() {
  const Outputs before = std::exchange(shown_, outputs());
  if (shown_.error != before.error) error->write(shown_.error);
  if (shown_.event_acknowledge != before.event_acknowledge) {
    event_acknowledge->write(shown_.event_acknowledge);
  }
  if (shown_.halted && !before.halted) halted_event_.notify(sc_core::SC_ZERO_TIME);
}

void Transputer::run_ahead() {
  if (processor_.idle() || outputs() != shown_) return;
  const Cycle start = processor_.statistics().cycles;
  // What a trace has recorded cannot be taken back.
  const TimeWindow traced = probes_.window();
  const Time horizon =
      std::min({next_news(), observed_horizon(), now() < traced.to ? traced.from : never});
  const Cycle goal = start + span();
  const Cycle limit = std::min(goal + slack, processor_.clock().cycle_at(horizon));
  if (limit <= start) return;

  processor_.checkpoint();
  for (bool flag = processor_.state().error;; flag = !flag) {
    processor_.run(limit, std::min(goal, limit));
    if (processor_.state().error == flag || outputs() != shown_) break;
  }
  ahead_to_ = std::min(limit, processor_.statistics().cycles);
}

// Work past the next news is wasted, and the longer it has been quiet, the longer it is likely to
// stay so. The square root balances that waste against the cost of stopping.
Cycle Transputer::span() const {
  const Cycle quiet = processor_.statistics().cycles - last_news_;
  if (16 * quiet <= shortest_span) return shortest_span;
  const bool expects_news = event_request.size() > 0 ||
                            std::any_of(link.begin(), link.end(), std::mem_fn(&LinkPort::busy));
  const auto balanced =
      static_cast<Cycle>(std::sqrt(2 * cost_of_a_stop * static_cast<double>(quiet)));
  return std::clamp(expects_news ? balanced : 16 * quiet, shortest_span, longest_span);
}

void Transputer::plan_wake() {
  const Cycle next = processor_.next_step();
  Time wake = next == no_cycle ? never : processor_.clock().time_of(next);
  const TimeWindow traced = probes_.window();
  if (outputs() != shown_ || (traced.contains(now()) && local_time() > now())) wake = local_time();
  // If this is the last thing to happen, the kernel must not stop short of it.
  if (wake == never && local_time() > now() && next_news() == never) wake = local_time();
  if (now() < traced.from && wake > traced.from) {
    // One that rests until the trace begins needs no wake-up, which would put off a deadlock.
    if (local_time() < traced.from) {
      probes_.report_all(now(), processor_);
    } else {
      wake = traced.from;
    }
  }
  wake_.set(std::min(wake, pin_changes_.empty() ? never : pin_changes_.front().time));
}

Time Transputer::next_news() const {
  Time news = pin_changes_.empty() ? never : pin_changes_.front().time;
  for (const LinkPort& port : link) news = std::min(news, port.next_news());
  return news;
}

Time Transputer::local_time() const {
  return processor_.clock().time_of(processor_.statistics().cycles);
}

}  // namespace trigsim
