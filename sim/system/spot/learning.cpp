#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "models/base/random.hpp"
#include "sim/formats/matrix.hpp"
#include "sim/system/spot/cells.hpp"
#include "sim/system/spot/kinds.hpp"
#include "sim/system/spot/machine.hpp"

namespace trigsim::spot {
namespace {

// Back-propagation sums its changes as integers, in units of 1 / this.
constexpr int fixed_point_scale = 1 << 24;
constexpr int most_examples = 16384;
constexpr int most_inputs = 1024;
constexpr int most_chart_points = 1000;

struct TrainingSet {
  int inputs = 0;
  int outputs = 1;
  std::vector<std::vector<double>> examples;  // the inputs, and then the targets
};

TrainingSet read_examples(const Scenario& scenario, bool is_binary) {
  const Matrix matrix = read_matrix(scenario.file("learning.examples"));
  const int outputs = scenario.integer("learning.outputs");
  const int inputs = matrix.columns - outputs;
  if (inputs < 1 || inputs > most_inputs || matrix.rows > most_examples) {
    throw matrix.wrong_shape(
        fmt::format("up to {} rows, each of 1 to {} inputs and then {} targets", most_examples,
                    most_inputs, outputs));
  }
  for (const Matrix::Entry& entry : matrix.entries) {
    const double value = entry.value;
    const double lowest = entry.column < inputs ? -1 : 0;
    if (is_binary ? value == 0 || value == 1 : value >= lowest && value <= 1) continue;
    throw InputError(matrix.place(entry),
                     is_binary ? fmt::format("{} is not 0 or 1, as the perceptron needs", value)
                               : fmt::format("{} is not between {} and 1; scale column {}", value,
                                             lowest, entry.column + 1));
  }
  return {inputs, outputs, matrix.dense()};
}

TrainingSet training_set(const Scenario& scenario, bool is_binary) {
  if (scenario.has("learning.examples")) return read_examples(scenario, is_binary);
  const std::string& task = scenario.text("learning.task");
  TrainingSet set{static_cast<int>(scenario.integer("learning.inputs"))};
  for (unsigned bits = 0; bits < 1U << set.inputs; ++bits) {
    auto& example = set.examples.emplace_back();
    for (int input = 0; input < set.inputs; ++input) example.push_back(bits >> input & 1);
    const int on = std::popcount(bits);
    const int needed = task == "and" ? set.inputs : task == "or" ? 1 : set.inputs / 2 + 1;
    example.push_back(task == "xor" ? on % 2 == 1 : on >= needed);
  }
  return set;
}

// The weights of each unit: the hidden ones, and then the outputs.
std::vector<int> fan_ins(const Scenario& scenario, const TrainingSet& set, bool is_backprop) {
  const int hidden = is_backprop ? scenario.integer("learning.hidden") : 0;
  const bool sees_inputs = !is_backprop || scenario.flag("learning.shortcuts");
  std::vector<int> units(hidden, set.inputs + 1);
  units.resize(hidden + set.outputs, (sees_inputs ? set.inputs : 0) + 1 + hidden);
  return units;
}

FirmwareConstants constants_of(const Scenario& scenario, const TrainingSet& set, bool is_backprop) {
  FirmwareConstants constants{{"learning.examples", std::ssize(set.examples)},
                              {"learning.inputs", set.inputs},
                              {"learning.outputs", set.outputs},
                              {"learning.epochs", scenario.integer("learning.epochs")}};
  if (!is_backprop) return constants;
  constants["learning.scale"] = fixed_point_scale;
  constants["learning.hidden"] = scenario.integer("learning.hidden");
  constants["learning.shortcuts"] = scenario.flag("learning.shortcuts");
  for (const char* key : {"learning.rate", "learning.momentum", "learning.goal"}) {
    constants[key] = scenario.real(key);
  }
  return constants;
}

// The perceptron's numbers are INT, and those of back-propagation REAL32.
class Learning final : public Machine {
 public:
  Learning(const SystemContext& context, const TrainingSet& set, bool is_backprop)
      : Machine(context, tree(workers_of(context.scenario)),
                constants_of(context.scenario, set, is_backprop)),
        is_backprop_(is_backprop),
        examples_(std::ssize(set.examples)),
        fan_ins_(fan_ins(scenario(), set, is_backprop)) {
    host::Words examples;
    for (const auto& example : set.examples) {
      for (const double value : example) examples.push_back(encoded(value));
    }
    provide("examples", std::move(examples));

    RandomStream random(scenario().seed(), "learning.weights");
    host::Words weights;
    for (const int fan_in : fan_ins_) {
      for (int i = 0; i < fan_in; ++i)
        weights.push_back(is_backprop ? encoded(random.uniform(-0.5, 0.5)) : 0);
    }
    weight_count_ = weights.size();
    write_weights(weights, "start.csv");
    provide("weights", std::move(weights));
  }

 private:
  std::int32_t encoded(double value) const {
    return is_backprop_ ? std::bit_cast<std::int32_t>(static_cast<float>(value))
                        : static_cast<std::int32_t>(value);
  }

  // A row for each unit.
  Picture::Cells write_weights(const host::Words& words, const std::string& file) {
    CsvWriter table = results().table(file);
    Picture::Cells cells{std::ranges::max(fan_ins_)};
    for (auto word = words.begin(); const int fan_in : fan_ins_) {
      std::vector<CsvWriter::Cell> row;
      for (int i = 0; i < fan_in; ++i, ++word) {
        cells.values.push_back(is_backprop_ ? double{std::bit_cast<float>(*word)} : *word);
        row.emplace_back(cells.values.back());
      }
      cells.values.resize(cells.values.size() + cells.columns - fan_in);
      table.row(row);
    }
    return cells;
  }

  void take_history(const host::Words& words) {
    const std::int64_t epochs = std::ssize(words) / 2;
    Chart chart{.title = "Learning",
                .x = {"epoch"},
                .series = {{"share of examples wrong"}, {"mean squared error"}}};
    results().events.row({"event", "wrong", "squared_error"});
    for (std::int64_t epoch = 0; epoch < epochs; ++epoch) {
      const std::int64_t wrong = words[2 * epoch];
      const double error =
          1.0 * words[2 * epoch + 1] / (is_backprop_ ? fixed_point_scale : examples_);
      results().events.row({epoch, wrong, error});
      if ((epochs - 1 - epoch) % groups_of(most_chart_points, epochs) != 0) continue;
      for (Chart::Series& series : chart.series) series.x.push_back(epoch);
      chart.series[0].y.push_back(1.0 * wrong / examples_);
      chart.series[1].y.push_back(error);
      results().set("results.wrong", wrong);
      results().set("results.squared_error", error);
    }
    results().charts.push_back(std::move(chart));
  }

  void receive(const host::Block& block) override {
    if (block.name == "history") return take_history(block.words);
    if (block.name != "weights" || block.words.size() != weight_count_)
      return Machine::receive(block);
    results().pictures.push_back(
        {"Weights", "A row for each unit, with any hidden ones first. Negative weights are orange.",
         write_weights(block.words, "final.csv")});
  }

  bool is_backprop_;
  int examples_;
  std::vector<int> fan_ins_;
  std::size_t weight_count_ = 0;
};

SystemFactory builder(bool is_backprop) {
  return [=](const SystemContext& context) {
    return std::make_unique<Learning>(context, training_set(context.scenario, !is_backprop),
                                      is_backprop);
  };
}

}  // namespace

std::vector<SystemKind> learning_kinds() {
  const Schema shared{
      {.name = "learning.task",
       .fallback = "xor",
       .help = "Function to learn from all its inputs; xor of more than two is parity",
       .choices = {"xor", "and", "or", "majority"}},
      count_key("learning.inputs", 2, "Inputs of that function", 1, 14),
      {.name = "learning.examples",
       .type = Type::file,
       .help = "A table to learn from in its place: in each row the inputs, and then the targets"},
      count_key("learning.outputs", 1, "Columns of targets in that table", 1, 64),
      count_key("learning.epochs", 2000, "Most passes over the examples", 1, 100'000),
  };
  const Schema backprop{
      count_key("learning.hidden", 1, "Hidden units", 1, 1024),
      {.name = "learning.shortcuts",
       .type = Type::flag,
       .fallback = "true",
       .help = "Whether the outputs have weights straight from the inputs"},
      {.name = "learning.rate",
       .type = Type::real,
       .fallback = "4",
       .help = "Step along the mean gradient",
       .min = ">0",
       .max = "20"},
      {.name = "learning.momentum",
       .type = Type::real,
       .fallback = "0.9",
       .help = "Share of the last step that is taken again",
       .min = "0",
       .max = "0.99"},
      fraction_key("learning.goal", "0.01",
                   "Mean squared error at which to stop, once none is wrong"),
  };
  return {
      kind("spot-perceptron", "The perceptron on SPOT", "perceptron.occ", shared, builder(false)),
      kind("spot-backprop", "Back-propagation on SPOT", "backprop.occ", join({shared, backprop}),
           builder(true))};
}

}  // namespace trigsim::spot
