#include <fmt/core.h>

#include <utility>

#include "models/networks/random_network.hpp"
#include "sim/formats/matrix.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/problem.hpp"

namespace trigsim {
namespace {

Network read_weights(const std::filesystem::path& file) {
  const Matrix matrix = read_matrix(file);
  if (matrix.rows != matrix.columns) throw matrix.wrong_shape("a row and a column for each neuron");
  std::vector<Crossing> crossings;
  for (const Matrix::Entry& entry : matrix.entries) {
    if (entry.value != 0) crossings.push_back({entry.row, entry.column, entry.value});
  }
  return {.weights = {matrix.rows, std::move(crossings)},
          .bias = std::vector<double>(matrix.rows),
          .start = std::vector<double>(matrix.rows)};
}

std::vector<double> read_capacitances(const std::filesystem::path& file, int neurons) {
  const Matrix matrix = read_matrix(file);
  const auto check = [](double farads, const std::string& place) {
    if (farads <= 0)
      throw InputError(place, fmt::format("a capacitance must be positive, not {}", farads));
    if (farads > 1e-3) throw InputError(place, "a capacitance is in farads: write 10 pF as 10e-12");
  };
  for (const Matrix::Entry& entry : matrix.entries) check(entry.value, matrix.place(entry));
  std::vector<double> farads = matrix.list(neurons, "one for each neuron");
  for (int at = 0; at < neurons; ++at)
    check(farads[at], fmt::format("{}: neuron {}", matrix.file, at + 1));
  return farads;
}

std::vector<int> neurons_on(Transient& run) {
  std::vector<int> on;
  for (int neuron = 0; const double level : run.levels()) {
    if (is_on(run.equations().circuit().response, level)) on.push_back(neuron);
    ++neuron;
  }
  return on;
}

class OwnNetwork final : public Problem {
 public:
  explicit OwnNetwork(const Scenario& scenario) : ideal_(chip_setup(scenario)) {
    const Response response = amplifier_response(scenario);
    network_ = scenario.has("analog.weights")
                   ? read_weights(scenario.file("analog.weights"))
                   : random_network(int_of(scenario, "analog.neurons"), response,
                                    {scenario.seed(), "random network"});
    network_.response = response;
    network_.gain = scenario.real("analog.gain");
    const auto read_list = [&](std::string_view key, std::vector<double>& values) {
      if (!scenario.has(key)) return;
      values = read_matrix(scenario.file(key)).list(network_.size(), "one for each neuron");
    };
    read_list("analog.bias", network_.bias);
    read_list("analog.start", network_.start);
    if (scenario.has("analog.capacitances")) {
      ideal_.design.line_capacitances =
          read_capacitances(scenario.file("analog.capacitances"), network_.size());
    }
    flawless_ = std::exchange(ideal_.flaws, {}) == Imperfections{};
  }

  int trials() const override { return 1; }
  void adjust(ChipDesign& design) const override { design = ideal_.design; }
  bool program(int /*trial*/, Network& network) override {
    network = network_;
    return true;
  }

  // A chip is right if it settles with the same neurons on as the ideal one.
  Verdict judge(int /*trial*/, Transient& run) override {
    const std::vector<int> on = neurons_on(run);
    if (levels_.empty()) {
      levels_ = run.levels();
      energy_ = run.equations().energy(run.state());
      first_on_ = on;
      ideal_on_ = flawless_ ? on : ideal_answer();
    }
    return {run.settling_time() && on == ideal_on_, std::ssize(on)};
  }

  void report(Results& results) const override {
    constexpr int most_drawn = 256 * 256;
    results.set("results.neurons_on", std::ssize(first_on_));
    results.set("results.energy", energy_);
    if (levels_.size() > most_drawn) return;
    results.pictures.push_back(shaded("Outputs at the end", levels_, "A cell for each neuron."));
    const int size = network_.size();
    if (size * std::int64_t{size} > most_drawn) return;
    std::vector<double> weights(size * size);
    for (const auto& [target, source, value] : network_.weights.crossings()) {
      weights[target * size + source] = value;
    }
    results.pictures.push_back(shaded("Weights", weights, "A row for each input line."));
  }

 private:
  std::vector<int> ideal_answer() const {
    const Circuit circuit = ideal_.make(network_);
    Transient run(circuit, stimulus_of(network_, circuit), ideal_.solver);
    run.finish();
    return neurons_on(run);
  }

  ChipSetup ideal_;
  bool flawless_;
  Network network_;
  std::vector<double> levels_;
  double energy_ = 0;
  std::vector<int> first_on_, ideal_on_;
};

}  // namespace

ProblemKind own_network_problem() {
  const Schema keys{
      file_key("analog.weights", "Weights as CSV or Matrix Market, with a row for each input line"),
      file_key("analog.bias", "A bias for each neuron"),
      file_key("analog.start", "A starting input for each neuron"),
      file_key("analog.capacitances", "Farads on each input line, where they differ"),
      ranged_key("analog.neurons", Type::integer, "256", "1", "4096",
                 "Size of the random, fully connected network that stands in for analog.weights")};
  return {"analog", "Your own weights on the analog chip", "neurons_on",
          join({keys, amplifier_settings()}), pose<OwnNetwork>};
}

}  // namespace trigsim
