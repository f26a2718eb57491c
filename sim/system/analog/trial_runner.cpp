#include "sim/system/analog/trial_runner.hpp"

#include <fmt/core.h>

#include "sim/system/analog/chip_settings.hpp"

namespace trigsim {

Schema trial_settings() {
  return join({{ranged_key("analog.chips", Type::integer, "1", "1", "1000000",
                           "Chips to try, from analog.chip on, for the yield"),
                ranged_key("analog.pass", Type::real, "0.9", "0", "1",
                           "Share of its trials that a good chip gets right")},
               evolution_settings()});
}

TrialRunner::TrialRunner(const SystemContext& context, const ProblemKind& kind)
    : results_(context.results),
      problem_(kind.pose(context.scenario)),
      chip_(chip_setup(context.scenario)),
      chips_(context.scenario.integer("analog.chips")),
      pass_mark_(context.scenario.real("analog.pass")) {
  problem_->adjust(chip_.design);
  problem_->declare(context.scope);
  begin_trial();
  evolution_.emplace(context, circuit_.size());
  results_.events.row({"event", "chip", "trial", "right", kind.figure, "settled", "settling_ns",
                       "energy", "power_watts"});
}

void TrialRunner::begin_trial() {
  // A new chip has new faults, even for the same weights.
  if (problem_->program(trial(), network_) || trial() == 0) circuit_ = chip_.make(network_);
  run_.emplace(circuit_, stimulus_of(network_, circuit_), chip_.solver, chip_.noise(trial()));
}

void TrialRunner::observe() {
  evolution_->trace(*run_, started_, done_);
  if (done_ > 0) return;
  evolution_->record(*run_);
  problem_->watch(*run_);
}

Time TrialRunner::advance(Time limit) {
  // About as many connections as are summed in ten milliseconds.
  for (std::int64_t work = 5'000'000; work > 0 && !outcome();) {
    if (!run_) begin_trial();
    const Time reached = started_ + run_->time();
    if (reached > limit || (reached == limit && !run_->over())) return limit;
    if (run_->over()) {
      end_trial();
      continue;
    }
    if (run_->steps() == 0) {
      problem_->begin(started_);
      observe();
    }
    run_->step();
    observe();
    const Grid& grid = circuit_.conductances;
    work -= std::ssize(grid.values()) * (grid.size() / grid.period()) + grid.size();
  }
  return std::min(limit, run_ ? started_ + run_->time() : started_);
}

void TrialRunner::end_trial() {
  const Problem::Verdict verdict = problem_->judge(trial(), *run_);
  const std::optional<Time> settled = run_->settling_time();
  const double watts = run_->equations().power(run_->state());
  const auto or_empty = [&](auto value) {
    return settled ? CsvWriter::Cell(value) : CsvWriter::Cell();
  };
  results_.events.row({done_, static_cast<std::int64_t>(chip_.seed.chip), std::int64_t{trial()},
                       std::int64_t{verdict.right}, verdict.figure,
                       std::int64_t{settled.has_value()}, or_empty(settled.value_or(never)),
                       run_->equations().energy(run_->state()), or_empty(watts)});
  if (settled) {
    settling_.add(*settled);
    settled_watts_ += watts;
    motionless_ += *settled == Time::zero() ? 1 : 0;
  }
  if (done_ == 0) evolution_->record_end(*run_);
  results_.add_span(
      {done_, {started_, started_ + run_->time() + Time{1}}, settled.value_or(run_->time())});

  started_ += run_->time();
  run_.reset();
  right_ += verdict.right ? 1 : 0;
  right_on_chip_ += verdict.right ? 1 : 0;
  if (++done_ % problem_->trials() != 0) return;

  const double share = static_cast<double>(right_on_chip_) / problem_->trials();
  good_chips_ += share >= pass_mark_ ? 1 : 0;
  right_on_chip_ = 0;
  ++chip_.seed.chip;
  if (done_ == progress().total) end();
}

Progress TrialRunner::progress() const { return {done_, chips_ * problem_->trials(), "trials"}; }

void TrialRunner::report() {
  if (done_ > 0) problem_->report(results_);
  results_.set("chip.trials", done_);
  results_.set("chip.right", right_);
  if (const std::int64_t chips = done_ / problem_->trials(); chips > 0) {
    results_.set("chip.good_chips", good_chips_);
    results_.set("chip.yield", static_cast<double>(good_chips_) / static_cast<double>(chips));
  }
  report_settling();
  evolution_->report();
}

void TrialRunner::report_settling() {
  const std::int64_t unsettled = done_ - settling_.count();
  results_.set("chip.unsettled", unsettled);
  if (unsettled > 0) {
    results_.notes.push_back(fmt::format(
        "The chip failed to settle in {} of {} trials, and was read at analog.limit, {:g} us.",
        unsettled, done_, in_seconds(chip_.solver.limit) * 1e6));
  }
  if (motionless_ > 0) {
    results_.notes.push_back(fmt::format(
        "Nothing moved in {} of {} trials: the chip started in balance, which may be unstable. "
        "Another start, or noise from analog.temperature, would show.",
        motionless_, done_));
  }
  if (settling_.count() == 0) return;
  results_.set("chip.settling_ns.p50", in_nanoseconds(settling_.percentile(50)));
  results_.set("chip.settling_ns.max", in_nanoseconds(settling_.max()));
  results_.set("chip.power_watts", settled_watts_ / static_cast<double>(settling_.count()));
}

}  // namespace trigsim
