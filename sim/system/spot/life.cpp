#include <fmt/format.h>

#include <algorithm>

#include "models/base/random.hpp"
#include "sim/formats/rle.hpp"
#include "sim/system/spot/kinds.hpp"
#include "sim/system/spot/lattice.hpp"

namespace trigsim::spot {
namespace {

// Golly writes the grid that a pattern needs after its rule: B3/S23:T100,80 is a torus.
LifeRule rule_of(const LifePattern& pattern, int width, int height) {
  const std::string_view text = pattern.rule;
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos &&
      text.substr(colon) != fmt::format(":t{},{}", width, height)) {
    throw InputError(
        pattern.rule_place,
        fmt::format("the pattern asks for the grid {}, but this is a torus of {} x {}; "
                    "set automaton.width and automaton.height to match, or set "
                    "automaton.rule",
                    text.substr(colon + 1), width, height));
  }
  return text.empty() ? LifeRule{} : parse_life_rule(text.substr(0, colon), pattern.rule_place);
}

void place_in_middle(const Bitmap& pattern, Bitmap& lattice) {
  const int left = (lattice.width - pattern.width) / 2;
  const int top = (lattice.height - pattern.height) / 2;
  for (int y = 0; y < pattern.height; ++y) {
    std::ranges::copy(pattern.row(y), lattice.row(top + y).begin() + left);
  }
}

LatticeModel life(const Scenario& scenario) {
  const int width = scenario.integer("automaton.width");
  const int height = scenario.integer("automaton.height");
  LifePattern pattern;
  if (scenario.has("automaton.pattern")) pattern = read_rle(scenario.file("automaton.pattern"));
  if (pattern.cells.width > width || pattern.cells.height > height) {
    throw scenario.error(
        "automaton.pattern",
        fmt::format("the pattern is {} x {}, but automaton.width and automaton.height are {} x {}",
                    pattern.cells.width, pattern.cells.height, width, height));
  }
  const LifeRule rule =
      scenario.has("automaton.rule")
          ? parse_life_rule(scenario.text("automaton.rule"), scenario.place("automaton.rule"))
          : rule_of(pattern, width, height);

  const auto fill = [&scenario, cells = std::move(pattern.cells)](Bitmap& lattice) {
    if (scenario.has("automaton.pattern")) return place_in_middle(cells, lattice);
    RandomStream random(scenario.seed(), "automaton.start");
    const double density = scenario.real("automaton.density");
    for (std::uint8_t& cell : lattice.cells) cell = random.chance(density);
  };
  const auto measure = [](const Bitmap& lattice) {
    return LatticeModel::Measures{{"population", std::ranges::count(lattice.cells, 1)}};
  };
  const auto conclude = [](const Bitmap& start, const Bitmap& last, Results& results) {
    results.pictures.push_back(picture_of(start, "Start"));
    results.pictures.push_back(picture_of(last, "End"));
  };
  return {.constants = {{"life.birth", rule.birth}, {"life.survival", rule.survival}},
          .fill = fill,
          .measure = measure,
          .conclude = conclude};
}

}  // namespace

SystemKind life_kind() {
  const Schema settings{
      {.name = "automaton.pattern", .type = Type::file, .help = "An RLE file with the start"},
      fraction_key("automaton.density", "0.5",
                   "Share of live cells at the start, without a pattern"),
      {.name = "automaton.rule",
       .help = "A rule such as B36/S23, or majority; by default the pattern's, or else life"},
  };
  return lattice_kind("spot-life", "Life and its relatives on SPOT", "life.occ", settings, life);
}

}  // namespace trigsim::spot
