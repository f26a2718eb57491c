#include "sim/system/analog/evolution.hpp"

#include <fmt/core.h>

#include <numeric>

#include "sim/system/analog/chip_settings.hpp"

namespace trigsim {
namespace {

constexpr int listed_by_default = 256;
constexpr int shown_by_default = 8;
constexpr std::size_t most_points_drawn = 400;
constexpr std::int64_t most_samples = 100'000;

std::vector<int> listed_neurons(const Scenario& scenario, int neurons) {
  std::vector<int> listed;
  for (const double number : scenario.reals("analog.watch")) {
    if (number > neurons) {
      throw scenario.error("analog.watch", fmt::format("the chip has {} neurons", neurons));
    }
    if (std::ranges::count(listed, number - 1) == 0) listed.push_back(static_cast<int>(number) - 1);
  }
  if (!listed.empty()) return listed;
  listed.resize(std::min(neurons, listed_by_default));
  std::iota(listed.begin(), listed.end(), 0);
  return listed;
}

Time sample_interval(const Scenario& scenario) {
  const Time shortest = std::max(Time{1}, scenario.time("analog.limit") / most_samples);
  if (!scenario.has("analog.sample")) return std::max(shortest, scenario.time("analog.tau") / 20);
  if (scenario.time("analog.sample") < shortest) {
    throw scenario.error("analog.sample", "must be at least a 100,000th of analog.limit");
  }
  return scenario.time("analog.sample");
}

Chart::Series thinned(const Chart::Series& series) {
  Chart::Series thin{series.name};
  for (std::size_t at = 0; at < series.x.size(); at += series.x.size() / most_points_drawn + 1) {
    thin.x.push_back(series.x[at]);
    thin.y.push_back(series.y[at]);
  }
  return thin;
}

}  // namespace

Schema evolution_settings() {
  return {{.name = "analog.watch",
           .type = Type::integer,
           .help = "Neurons, from 1, whose voltages are recorded; by default the first few",
           .min = "1",
           .list = true},
          ranged_key("analog.sample", Type::time, "", "1ps", "1s",
                     "Time between the rows of voltages.csv; by default a twentieth of tau")};
}

Evolution::Evolution(const SystemContext& context, int neurons)
    : results_(context.results),
      interval_(sample_interval(context.scenario)),
      listed_(listed_neurons(context.scenario, neurons)),
      table_(results_.table("voltages.csv")),
      window_(context.scope.window()) {
  const Scope scope = context.scope.child("chip");
  trial_probe_ = scope.bits("trial", 32);
  energy_probe_ = scope.real("energy");
  std::vector<std::string> names{"time_ns", "energy"};
  for (const int neuron : listed_) {
    names.push_back(fmt::format("u{}", neuron + 1));
    if (shown_.size() == shown_by_default && !context.scenario.has("analog.watch")) continue;
    shown_.push_back({neuron,
                      scope.real(names.back()),
                      scope.real(fmt::format("p{}", neuron + 1)),
                      {names.back()}});
  }
  table_.row(std::vector<CsvWriter::Cell>(names.begin(), names.end()));
}

void Evolution::trace(Transient& run, Time started, std::int64_t trial) const {
  const Time time = started + run.time();
  if (run.steps() == 0) trial_probe_.set(time, trial);
  if (!window_.contains(time)) return;
  if (energy_probe_) energy_probe_.set_real(time, run.equations().energy(run.state()));
  const auto outputs = run.equations().outputs(run.state());
  for (const Shown& shown : shown_) {
    // A later trial may have fewer neurons.
    const bool exists = shown.neuron < std::ssize(outputs);
    shown.input.set_real(time, exists ? run.state()[shown.neuron] : 0);
    shown.output.set_real(time, exists ? outputs[shown.neuron] : 0);
  }
}

void Evolution::record(Transient& run) {
  for (; next_sample_ <= run.time(); next_sample_ += interval_) {
    sample(run.equations(), run.state_at(next_sample_), next_sample_);
  }
}

void Evolution::sample(Equations& equations, const CircuitState& state, Time time) {
  const double microseconds = in_seconds(time) * 1e6;
  energy_.x.push_back(microseconds);
  energy_.y.push_back(equations.energy(state));
  for (Shown& shown : shown_) {
    shown.volts.x.push_back(microseconds);
    shown.volts.y.push_back(state[shown.neuron] * 1e3);
  }
  std::vector<CsvWriter::Cell> row{time, energy_.y.back()};
  for (const int neuron : listed_) row.emplace_back(state[neuron]);
  table_.row(row);
}

void Evolution::record_end(Transient& run) {
  Equations& equations = run.equations();
  if (next_sample_ - interval_ < run.time()) sample(equations, run.state(), run.time());

  const Circuit& circuit = equations.circuit();
  results_.set("chip.neurons", std::int64_t{circuit.size()});
  results_.set("chip.connections", circuit.conductances.connections());
  results_.set("chip.unit_volts", circuit.unit_volts);
  CsvWriter table = results_.table("neurons.csv");
  table.row({"neuron", "input_volts", "output_volts", "on"});
  const auto outputs = equations.outputs(run.state());
  for (std::int64_t neuron = 0; neuron < circuit.size(); ++neuron) {
    table.row({neuron + 1, run.state()[neuron], outputs[neuron],
               std::int64_t{is_on(circuit.response, outputs[neuron] / circuit.swing)}});
  }
}

void Evolution::report() {
  const Chart::Axis time{"Time (µs)"};
  results_.charts.push_back({.title = "Energy in the first trial",
                             .caption =
                                 "Hopfield's function, with its bias and integral terms. It "
                                 "can only fall if the weights are symmetric and the chip ideal.",
                             .x = time,
                             .y = {"Energy"},
                             .series = {thinned(energy_)}});
  Chart volts{.title = "Input lines in the first trial", .x = time, .y = {"Voltage (mV)"}};
  for (const Shown& shown : shown_) volts.series.push_back(thinned(shown.volts));
  results_.charts.push_back(std::move(volts));
}

}  // namespace trigsim
