#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <numeric>

#include "tests/system/spot/spot_run.hpp"

namespace trigsim::test {
namespace {

using Catch::Contains;
using Vector = std::vector<double>;
using Table = std::vector<Vector>;

// Five inputs, and then their majority and whether the first two differ or the third is on.
Table examples() {
  Table table;
  for (unsigned bits = 0; bits < 29; ++bits) {
    Vector& example = table.emplace_back();
    for (int input = 0; input < 5; ++input) example.push_back(bits >> input & 1);
    example.push_back(std::popcount(bits) > 2);
    example.push_back(example[0] != example[1] || example[2] == 1);
  }
  return table;
}

std::string settings_for(const ScratchFolder& folder, int epochs, int workers) {
  std::string text = "a,b,c,d,e,first,second\n";
  for (const Vector& example : examples()) text += fmt::format("{}\n", fmt::join(example, ","));
  return fmt::format("learning.examples={} learning.outputs=2 learning.epochs={} spot.workers={} ",
                     folder.write("examples.csv", text).string(), epochs, workers);
}

// The inputs, and a 1 for the bias.
Vector units_of(const Vector& example) {
  Vector units(example.begin(), example.begin() + 5);
  units.push_back(1);
  return units;
}

// The weights belong to the last units.
double field(const Vector& weights, const Vector& units) {
  return std::inner_product(weights.rbegin(), weights.rend(), units.rbegin(), 0.0);
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

double squared_error(const Table& weights) {
  const int hidden = std::ssize(weights) - 2;
  double sum = 0;
  for (const Vector& example : examples()) {
    Vector units = units_of(example);
    for (int unit = 0; unit < hidden; ++unit)
      units.push_back(logistic(field(weights[unit], units_of(example))));
    for (int output = 0; output < 2; ++output) {
      sum += std::pow(example[5 + output] - logistic(field(weights[hidden + output], units)), 2);
    }
  }
  return sum / 29;
}

// Steepest descent with momentum. The gradient is numerical: nothing is propagated back.
Table descended(Table weights, int steps) {
  Table moves = weights;
  for (Vector& row : moves) std::ranges::fill(row, 0);
  for (int step = 0; step < steps; ++step) {
    Table next = weights;
    const double error = squared_error(weights);
    for (std::size_t unit = 0; unit < weights.size(); ++unit) {
      for (std::size_t i = 0; i < weights[unit].size(); ++i) {
        Table nudged = weights;
        nudged[unit][i] += 1e-7;
        moves[unit][i] = 0.9 * moves[unit][i] - 4 * (squared_error(nudged) - error) / 1e-7 / 2;
        next[unit][i] += moves[unit][i];
      }
    }
    weights = next;
  }
  return weights;
}

TEST_CASE("the perceptron's weights equal the host's") {
  Table weights(2, Vector(6));
  for (int epoch = 1; epoch < 20; ++epoch) {
    const Table old = weights;
    for (const Vector& example : examples()) {
      const Vector units = units_of(example);
      for (int output = 0; output < 2; ++output) {
        const double delta = example[5 + output] - (field(old[output], units) > 0 ? 1 : 0);
        for (int i = 0; i < 6; ++i) weights[output][i] += delta * units[i];
      }
    }
  }
  const ScratchFolder folder;
  for (const int workers : {1, 2, 7, 18, 24}) {
    CHECK(SpotRun("spot-perceptron", settings_for(folder, 20, workers)).numbers("final.csv") ==
          weights);
  }
}

TEST_CASE("back-propagation follows the gradient, whatever the number of workers") {
  const std::string network =
      GENERATE("learning.hidden=2", "learning.hidden=3 learning.shortcuts=false network.cpu=t414");
  const ScratchFolder folder;
  const SpotRun one("spot-backprop", settings_for(folder, 8, 1) + network);
  const Table weights = one.numbers("final.csv");
  const Table expected = descended(one.numbers("start.csv"), 7);
  for (std::size_t unit = 0; unit < expected.size(); ++unit) {
    CHECK_THAT(weights.at(unit), Catch::Approx(expected[unit]).margin(1e-4));
  }
  CHECK(one.result("squared_error") == Approx(squared_error(weights)).margin(1e-5));
  for (const int workers : {4, 18}) {
    CHECK(
        SpotRun("spot-backprop", settings_for(folder, 8, workers) + network).numbers("final.csv") ==
        weights);
  }
}

TEST_CASE("the perceptron learns what is linearly separable, and fails on XOR") {
  const std::string machine = "learning.inputs=2 learning.epochs=300 spot.workers=2 learning.task=";
  for (const char* task : {"and", "or"})
    CHECK(SpotRun("spot-perceptron", machine + task).result("wrong") == 0);
  CHECK(SpotRun("spot-perceptron", "").result("wrong") == 0);
  const auto wrong = SpotRun("spot-perceptron", machine + "xor").column("wrong");
  CHECK(wrong.size() == 300);
  CHECK(std::ranges::min(wrong) >= 1);
}

TEST_CASE("one hidden unit learns XOR, but only with direct weights") {
  for (const int seed : {1, 2, 3}) {
    const SpotRun run("spot-backprop", fmt::format("seed={}", seed));
    CHECK(run.result("wrong") == 0);
    CHECK(run.result("squared_error") <= 0.01);
  }
  CHECK(SpotRun("spot-backprop", "learning.shortcuts=false spot.workers=1").result("wrong") >= 1);
}

TEST_CASE("an example out of range is refused with its line") {
  const ScratchFolder folder;
  const std::string table =
      "learning.examples=" + folder.write("set.csv", "0,1,1\n0.5,0,1\n1,7,0\n").string();
  CHECK_THAT(SpotRun("spot-perceptron", table, 2).errors(),
             Contains("set.csv:2: 0.5 is not 0 or 1"));
  CHECK_THAT(SpotRun("spot-backprop", table, 2).errors(),
             Contains("set.csv:3: 7 is not between -1 and 1"));
}

}  // namespace
}  // namespace trigsim::test
