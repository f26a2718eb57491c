#include <array>
#include <cmath>

#include "models/base/random.hpp"
#include "sim/system/spot/kinds.hpp"
#include "sim/system/spot/lattice.hpp"

namespace trigsim::spot {
namespace {

// Energies are in units of the coupling J.
constexpr int demon_quantum = 4;
constexpr int demon_levels = 4;

int spin(int site) { return 2 * (site & 1) - 1; }
int quanta(int site) { return site >> 1; }

LatticeModel::Measures measure(const Bitmap& lattice) {
  std::int64_t energy = 0;
  std::int64_t magnetisation = 0;
  for (int y = 0; y < lattice.height; ++y) {
    for (int x = 0; x < lattice.width; ++x) {
      const int site = lattice.at(x, y);
      const int neighbours = spin(lattice.at((x + 1) % lattice.width, y)) +
                             spin(lattice.at(x, (y + 1) % lattice.height));
      energy += demon_quantum * quanta(site) - spin(site) * neighbours;
      magnetisation += spin(site);
    }
  }
  return {{"energy", energy}, {"magnetisation", magnetisation}};
}

// The demons take on a Boltzmann distribution, which makes them a thermometer.
void report_temperature(const Bitmap& lattice, Results& results) {
  std::array<double, demon_levels> demons{};
  for (const int site : lattice.cells) ++demons[quanta(site)];
  if (demons[1] == 0 || demons[1] >= demons[0]) return;
  results.set("results.temperature", demon_quantum / std::log(demons[0] / demons[1]));
}

LatticeModel ising(const Scenario& scenario, bool has_demons) {
  require_even(scenario, "automaton.width");
  require_even(scenario, "automaton.height");
  const auto fill = [&scenario](Bitmap& lattice) {
    RandomStream random(scenario.seed(), "ising.start");
    const double flipped = scenario.real("ising.flipped");
    for (std::uint8_t& site : lattice.cells) site = !random.chance(flipped);
  };
  const auto conclude = [=](const Bitmap& start, const Bitmap& last, Results& results) {
    std::int64_t changed = 0;
    for (std::size_t at = 0; at < start.cells.size(); ++at)
      changed += start.cells[at] != last.cells[at];
    results.set("results.changed_sites", changed);
    results.set("results.energy_change", measure(last)[0].second - measure(start)[0].second);
    if (has_demons) report_temperature(last, results);
    const auto is_down = [](int site) { return spin(site) < 0; };
    results.pictures.push_back(picture_of(start, "Start", "Spins that point down.", is_down));
    results.pictures.push_back(picture_of(last, "End", "Spins that point down.", is_down));
  };
  return {.planes = has_demons ? 3 : 1,
          .passes = scenario.flag("ising.reverse") ? 2 : 1,
          .constants = {{"ising.turn", scenario.integer("automaton.steps")}},
          .fill = fill,
          .measure = measure,
          .conclude = conclude};
}

}  // namespace

std::vector<SystemKind> ising_kinds() {
  const Schema settings{
      fraction_key("ising.flipped", "0.08",
                   "Share of the spins that start down, which sets the energy"),
      {.name = "ising.reverse",
       .type = Type::flag,
       .fallback = "false",
       .help = "Whether to take as many steps backwards afterwards"},
  };
  return {lattice_kind("spot-q2r", "Ising dynamics by Q2R on SPOT", "q2r.occ", settings,
                       [](const Scenario& scenario) { return ising(scenario, false); }),
          lattice_kind("spot-creutz", "Ising dynamics by Creutz demons on SPOT", "creutz.occ",
                       settings, [](const Scenario& scenario) { return ising(scenario, true); })};
}

}  // namespace trigsim::spot
