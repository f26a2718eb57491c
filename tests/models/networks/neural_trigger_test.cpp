#include "models/networks/neural_trigger.hpp"

#include <catch2/catch.hpp>
#include <map>

#include "models/analog/circuit.hpp"
#include "models/base/input_error.hpp"
#include "models/base/random.hpp"
#include "models/networks/neural_rules.hpp"
#include "models/networks/segment_grid.hpp"

using namespace trigsim;

namespace {

void add_track(Image& image, double column, double slope, unsigned missing_rows = 0) {
  for (int row = 0; row < pad_rows; ++row) {
    if ((missing_rows >> row & 1) != 0) continue;
    image.set(row, static_cast<int>(column + slope * row + phi_columns) % phi_columns);
  }
}

Image track(double column, double slope, unsigned missing_rows = 0) {
  Image image;
  add_track(image, column, slope, missing_rows);
  return image;
}

Image random_image(int index) {
  RandomStream random(1, "images", index);
  Image image;
  for (int tracks = random.below(5); tracks > 0; --tracks) {
    const double column = random.uniform(0, 144);
    const double slope = random.uniform(-1, 1);
    std::uint64_t missing = 0;
    for (int row = 0; row < pad_rows; ++row) missing |= random.chance(0.125) ? 1U << row : 0;
    add_track(image, column, slope, missing);
  }
  for (int noise = random.below(350); noise > 0; --noise) {
    image.set(random.below(pad_rows), random.below(phi_columns));
  }
  return image;
}

std::map<int, double> weights_from(const Grid& grid, Segment source) {
  std::map<int, double> weights;
  grid.for_each_target(neuron_of(source),
                       [&](int target, double value) { weights[target] = value; });
  return weights;
}

}  // namespace

TEST_CASE("the trigger chip has a neuron for every outward segment") {
  CHECK(trigger_neurons == 42'336);
  for (int neuron = 0; neuron < trigger_neurons; neuron += 11) {
    REQUIRE(neuron_of(segment_of(neuron)) == neuron);
  }
  CHECK(parse_segment("r3c143_r5c1", "here") == Segment{3, 143, 2, 2});
  CHECK_THROWS_WITH(parse_segment("r5c1_r3c1", "here"), Catch::StartsWith("here: the chip has no"));
}

TEST_CASE("segment weights follow the paper's coefficients across the seam in phi") {
  const Grid grid = segment_weights(0.75);
  const Segment source{5, 143, 1, 0};
  const auto weights = weights_from(grid, source);
  CHECK(weights.at(neuron_of({6, 143, 1, 0})) == Approx(1));
  CHECK(weights.at(neuron_of({6, 143, 3, 0})) == Approx(0.5));
  CHECK(weights.at(neuron_of({6, 143, 1, 1})) ==
        Approx(std::pow(1.16, -2.5) * 2 / std::sqrt(4.16)));
  CHECK(weights.at(neuron_of({5, 143, 2, 3})) == -0.75);
  CHECK(weights.at(neuron_of({4, 1, 2, -2})) == -0.75);
  CHECK(weights.size() == 20 + 20 + 21 + 21);
  for (const auto& [target, weight] : weights) {
    REQUIRE(weights_from(grid, segment_of(target)).at(neuron_of(source)) == Approx(weight));
  }
}

TEST_CASE("the window and chain rules score what is on") {
  const std::vector<Segment> on{{4, 142, 1, 3}, {5, 1, 2, 0}, {0, 142, 3, 0}, {7, 1, 1, 0},
                                {3, 142, 1, 0}, {9, 4, 1, 0}, {0, 140, 1, 0}};
  CHECK(fullest_window(on) == 6);
  CHECK(longest_chain(on) == 5);
  CHECK(fullest_window({}) == 0);
  CHECK(longest_chain({}) == 0);
}

TEST_CASE("a track fires the neural trigger, even with gaps, and a stub does not") {
  const NeuralTrigger trigger({.rule = GENERATE(NeuralRule::window, NeuralRule::chain)});
  const NeuralResult straight = trigger.decide(track(20, 0), Engine::fast);
  CHECK(straight.fired);
  CHECK(straight.score == 15);
  CHECK(straight.coupling == Approx(14));  // 14 joints of weight 1
  CHECK(trigger.decide(track(142, 0.2), Engine::fast).fired);
  CHECK(trigger.decide(track(70, 0.1, 0b0110'0000), Engine::fast).fired);
  CHECK_FALSE(trigger.decide(track(70, 0, 0xFF00), Engine::fast).fired);
  CHECK(trigger.decide({}, Engine::fast) == NeuralResult{});
}

TEST_CASE("the engines of the neural trigger agree to the bit") {
  const NeuralTrigger trigger;
  int fired = 0;
  for (int index = 0; index < 40; ++index) {
    const NeuralResult fast = trigger.decide(random_image(index), Engine::fast);
    REQUIRE(fast == trigger.decide(random_image(index), Engine::reference));
    fired += fast.fired ? 1 : 0;
  }
  CHECK(fired > 10);
  CHECK(fired < 40);
}

TEST_CASE("watched neurons have the same voltages on both engines, with hits or without") {
  const NeuralTrigger trigger;
  Image image = random_image(3);
  add_track(image, 143, 0.3);
  std::vector<Segment> watched = trigger.ranking(image);
  watched.push_back({0, 143, 1, -3});
  const auto fast = trigger.record(image, Engine::fast, watched);
  const auto reference = trigger.record(image, Engine::reference, watched);
  REQUIRE(fast.size() == 81);
  for (std::size_t at = 0; at < fast.size(); ++at) {
    REQUIRE(fast[at].volts == reference[at].volts);
    REQUIRE(fast[at].energy == reference[at].energy);
  }
  CHECK(fast.back().time == 8us);
  CHECK(fast.back().volts.front() > trigger.circuit().unit_volts);
  CHECK(fast.back().volts.back() < -10 * trigger.circuit().unit_volts);
}

TEST_CASE("the fast engine skips no neuron when the veto is too weak to hold it off") {
  CHECK(holds_off(NeuralTrigger().circuit(), -19 * NeuralTrigger().circuit().unit_amps));
  CHECK_FALSE(holds_off(NeuralTrigger().circuit(), -5 * NeuralTrigger().circuit().unit_amps));
  const NeuralTrigger weak({.veto = 0.2});
  const Image image = track(30, 0, 0b1'1100'0000);
  const NeuralResult result = weak.decide(image, Engine::fast);
  CHECK(result == weak.decide(image, Engine::reference));
  CHECK(result.neurons_on > NeuralTrigger().decide(image, Engine::fast).neurons_on);
}

TEST_CASE("the neural trigger refuses a step that is unsafe or does not reach the strobe") {
  CHECK_THROWS_WITH(NeuralTrigger({.step = 500ns}), Catch::StartsWith("neural.step: "));
  CHECK_THROWS_WITH(NeuralTrigger({.strobe = 8050ns}), Catch::StartsWith("neural.strobe: "));
  CHECK_THROWS_AS(NeuralTrigger({.tau = 0us}), InputError);
}
