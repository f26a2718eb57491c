#include <algorithm>
#include <catch2/catch.hpp>

#include "models/base/random.hpp"
#include "models/detector/generated_events.hpp"
#include "models/studies/panel.hpp"
#include "tests/bench/triggers/measurements.hpp"

namespace trigsim::test {
namespace {

TEST_CASE("the vertical masks turn on and level off as their closed forms say") {
  CHECK(turn_on(2, 1.72) == Approx(0.5).margin(0.01));
  CHECK(plateau(0.9) == Approx(0.8703).margin(1e-4));
  for (const double pt : {0.75, 1.04, 1.72}) {
    const auto measured = efficiencies({"w2", "w3", "w4"}, {.pt = pt}, 10'000);
    for (int at = 0; at < 3; ++at) CHECK(measured[at] == Approx(turn_on(at + 2, pt)).margin(0.02));
  }
  CHECK(efficiencies({"w2"}, {.pt = 20, .hit_efficiency = 0.9}, 10'000)[0] ==
        Approx(plateau(0.9)).margin(0.02));
}

TEST_CASE("the neural rules and the roads bridge the gaps that stop a mask") {
  const auto measured = efficiencies({"w2h", "window", "chain", "road", "narrow_road"},
                                     {.hit_efficiency = 0.9}, 3000);
  const std::vector expected{0.875, 0.979, 0.976, 0.982, 0.997};
  for (int at = 0; at < 5; ++at) CHECK(measured[at] == Approx(expected[at]).margin(0.015));
}

TEST_CASE("noise fires each trigger at its known rate") {
  const auto near = [](double measured, double expected) {
    return measured < 1.5 * expected && measured > expected / 1.5;
  };
  const Fakes neural = count_fakes({"window", "chain"}, 0.1, 25, 2000);
  CHECK(near(neural.rate(0), 0.053));
  CHECK(near(neural.rate(1), 0.016));
  const Fakes digital = count_fakes({"w2h", "road", "narrow_road"}, 0.1, 100, 6000);
  CHECK(near(digital.rate(0), 0.037));
  CHECK(near(digital.rate(1), 0.008));
  CHECK(3 * digital.fired[2] < digital.fired[1]);
}

TEST_CASE("the energy counts the tracks of an image") {
  CHECK(count_by_energy(1, 1000, 200).mean == Approx(14).margin(0.2));
  for (const double pt : {1, 2}) CHECK(count_by_energy(3, pt, 200).right > 0.95);
}

bool some_road_is_full(const Image& image, const Roads& roads, const RoadRule& rule) {
  for (const Roads::Shape& shape : roads.shapes()) {
    for (int start = phi_columns; start < 2 * phi_columns; ++start) {
      int rows = 0;
      for (int row = 0; row < pad_rows; ++row) {
        const int first = start + shape[row];
        rows += image.test(row, first % phi_columns) ||
                image.test(row, (first + rule.width - 1) % phi_columns);
      }
      if (rows >= rule.rows) return true;
    }
  }
  return false;
}

TEST_CASE("the search of the roads agrees with counting each one") {
  for (const RoadRule rule : {RoadRule{2, 9, 1}, {1, 6, 8}}) {
    const Roads roads({}, rule);
    int fired = 0;
    for (int index = 0; index < 40; ++index) {
      RandomStream random(1, "roads", index);
      Image image;
      for (int hit = 0; hit < 220; ++hit) image.set(random.below(16), random.below(144));
      REQUIRE(roads.fires(image) == some_road_is_full(image, roads, rule));
      fired += roads.fires(image);
    }
    CHECK(fired > 2);
    CHECK(fired < 38);
  }
}

int tracks_that_fire(const NeuralTrigger& trigger, double pt, int charge) {
  const auto events =
      generate_events({{{Source::gun}}, {pt, charge}}, DetectorConfig::ideal(), 1, 50);
  int fired = 0;
  for (Event event; events->next(event);) {
    fired += std::ranges::any_of(event.readout.images, [&](const Image& image) {
      return trigger.decide(image, Engine::fast).fired;
    });
  }
  return fired;
}

TEST_CASE("a chip loaded for one curvature needs its type 2 coefficients, and selects that") {
  NeuralSettings settings{.rule = NeuralRule::chain, .helices = bends_at({}, 0.5, 1)};
  const NeuralTrigger trigger(settings);
  CHECK(tracks_that_fire(trigger, 0.5, 1) == 50);
  CHECK(tracks_that_fire(trigger, 0.5, -1) == 0);
  CHECK(tracks_that_fire(trigger, 10, 1) == 0);
  CHECK(tracks_that_fire(trigger, 0.28, 1) == 0);
  settings.type2 = 0;
  CHECK(tracks_that_fire(NeuralTrigger(settings), 0.5, 1) == 0);
}

TEST_CASE("the engines agree on a chip loaded for one curvature") {
  const NeuralTrigger trigger({.helices = bends_at({}, 1, 0)});
  const auto events = generate_events({{{Source::gun}}, {.pt = 1}}, {.noise = 0.08}, 1, 1);
  Event event;
  REQUIRE(events->next(event));
  int fired = 0;
  for (const Image& image : event.readout.images) {
    const NeuralResult fast = trigger.decide(image, Engine::fast);
    CHECK(fast == trigger.decide(image, Engine::reference));
    fired += fast.fired;
  }
  CHECK(fired > 0);
}

}  // namespace
}  // namespace trigsim::test
