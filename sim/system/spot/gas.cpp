#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "models/base/random.hpp"
#include "sim/system/spot/kinds.hpp"
#include "sim/system/spot/lattice.hpp"

namespace trigsim::spot {
namespace {

constexpr int most_arrows_along = 64;

// A site has a bit for each direction, anticlockwise from east, and then one that makes it solid.
struct Gas {
  struct Vector {
    int x = 0;
    int y = 0;  // upwards
  };

  std::vector<Vector> directions;  // in whole multiples of the two units
  double x_unit = 1;
  double y_unit = 1;  // also the distance between rows

  int solid() const { return 1 << directions.size(); }
  int particles(int site) const { return std::popcount(static_cast<unsigned>(site % solid())); }

  Vector momentum(int site) const {
    Vector sum;
    for (const Vector direction : directions) {
      if ((site & 1) != 0) sum = {sum.x + direction.x, sum.y + direction.y};
      site >>= 1;
    }
    return sum;
  }
};

void fill(const Gas& gas, const Scenario& scenario, Bitmap& lattice) {
  const double density = scenario.real("gas.density");
  const double velocity = scenario.real("gas.velocity");
  const double radius = scenario.real("gas.obstacle") * lattice.height * gas.y_unit / 2;
  const bool has_walls = scenario.flag("gas.walls");
  RandomStream random(scenario.seed(), "gas.start");
  for (int y = 0; y < lattice.height; ++y) {
    const bool is_wall = has_walls && (y == 0 || y == lattice.height - 1);
    const double up = (y - (lattice.height - 1) / 2.0) * gas.y_unit;
    for (int x = 0; x < lattice.width; ++x) {
      int site = 0;
      // The equilibrium of a slow flow.
      for (int bit = 1; const Gas::Vector direction : gas.directions) {
        if (random.chance(density * (1 + 2 * velocity * direction.x * gas.x_unit))) site |= bit;
        bit <<= 1;
      }
      const bool is_solid = is_wall || std::hypot(x - lattice.width / 4.0, up) < radius;
      lattice.at(x, y) = is_solid ? gas.solid() : site;
    }
  }
}

LatticeModel::Measures measure(const Gas& gas, const Bitmap& lattice) {
  LatticeModel::Measures sums{{"particles", 0}, {"momentum_x", 0}, {"momentum_y", 0}};
  for (const int site : lattice.cells) {
    const Gas::Vector momentum = gas.momentum(site);
    sums[0].second += gas.particles(site);
    sums[1].second += momentum.x;
    sums[2].second += momentum.y;
  }
  return sums;
}

// The mean velocity in squares of sites, as arrows over the solid sites.
void report_flow(const Gas& gas, const Bitmap& lattice, int side, Results& results) {
  Picture picture =
      picture_of(lattice, "Flow at the end", {}, [&](int site) { return site >= gas.solid(); });
  const double scale = 1.0 * picture.cells.columns / lattice.width;
  const double top = 1.0 * picture.cells.values.size() / picture.cells.columns;
  const int every = groups_of(most_arrows_along * side, std::max(lattice.width, lattice.height));
  CsvWriter table = results.table("flow.csv");
  table.row({"x", "y", "particles_per_site", "velocity_x", "velocity_y"});
  for (int first_y = 0; first_y < lattice.height; first_y += side) {
    for (int first_x = 0; first_x < lattice.width; first_x += side) {
      const int width = std::min(side, lattice.width - first_x);
      const int height = std::min(side, lattice.height - first_y);
      double particles = 0;
      double right = 0;
      double up = 0;
      for (int y = first_y; y < first_y + height; ++y) {
        for (const int site : lattice.row(y).subspan(first_x, width)) {
          particles += gas.particles(site);
          right += gas.momentum(site).x;
          up += gas.momentum(site).y;
        }
      }
      right *= gas.x_unit / std::max(particles, 1.0);
      up *= gas.y_unit / std::max(particles, 1.0);
      const double x = first_x + width / 2.0;
      const double y = first_y + height / 2.0;
      table.row({x, y, particles / (width * height), right, up});
      if (first_x / side % every != 0 || first_y / side % every != 0) continue;
      if (lattice.at(first_x + width / 2, first_y + height / 2) >= gas.solid()) continue;
      const double length = 2 * side * every * scale;
      picture.dots.push_back({x * scale, top - y * scale, 2});
      picture.lines.push_back({x * scale, top - y * scale, x * scale + length * right,
                               top - y * scale + length * up, 2});
    }
  }
  picture.caption = fmt::format(
      "The mean velocity in squares of {0} x {0} sites. A line that reaches the next dot is half "
      "a particle's speed.",
      side);
  results.pictures.push_back(std::move(picture));
}

LatticeModel gas_model(const Gas& gas, const Scenario& scenario) {
  const double fullest =
      scenario.real("gas.density") * (1 + 2 * std::abs(scenario.real("gas.velocity")));
  if (fullest > 1) {
    throw scenario.error("gas.density",
                         "at this gas.velocity, a link would need more than one particle");
  }
  const auto conclude = [gas, &scenario](const Bitmap& start, const Bitmap& last,
                                         Results& results) {
    results.set("results.particle_change",
                measure(gas, last)[0].second - measure(gas, start)[0].second);
    report_flow(gas, last, scenario.integer("gas.square"), results);
  };
  return {.planes = static_cast<int>(gas.directions.size()) + 1,
          .fill = [gas, &scenario](Bitmap& lattice) { fill(gas, scenario, lattice); },
          .measure = [gas](const Bitmap& lattice) { return measure(gas, lattice); },
          .conclude = conclude};
}

LatticeModel hpp(const Scenario& scenario) {
  return gas_model({{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, scenario);
}

LatticeModel fhp(const Scenario& scenario) {
  require_even(scenario, "automaton.height");
  return gas_model(
      {{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}, 0.5, std::numbers::sqrt3 / 2},
      scenario);
}

}  // namespace

std::vector<SystemKind> gas_kinds() {
  const Schema settings{
      fraction_key("gas.density", "0.2", "Mean number of particles on a link"),
      {.name = "gas.velocity",
       .type = Type::real,
       .fallback = "0.3",
       .help = "Flow to the right at the start, as a share of a particle's speed",
       .min = "-0.5",
       .max = "0.5"},
      {.name = "gas.walls",
       .type = Type::flag,
       .fallback = "true",
       .help = "Whether the top and bottom rows are solid"},
      fraction_key("gas.obstacle", "0.25", "Diameter of a solid disc, as a share of the height"),
      count_key("gas.square", 16, "Side of the squares of sites that the flow is averaged over", 1,
                Bitmap::longest_side),
  };
  return {lattice_kind("spot-hpp", "The HPP lattice gas on SPOT", "hpp.occ", settings, hpp),
          lattice_kind("spot-fhp", "The FHP lattice gas on SPOT", "fhp.occ", settings, fhp)};
}

}  // namespace trigsim::spot
