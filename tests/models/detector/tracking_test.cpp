#include "models/detector/tracking.hpp"

#include <catch2/catch.hpp>
#include <cmath>

#include "models/detector/sampling.hpp"

namespace trigsim {
namespace {

std::vector<RowPoint> crossings_of(const Particle& particle) {
  std::vector<RowPoint> crossings;
  cross_pad_rows(particle, Geometry{}, crossings);
  return crossings;
}

// Follows the Lorentz force in short steps, sharing no code with the helix.
std::vector<RowPoint> stepped_crossings(Particle particle) {
  const Geometry geometry;
  const double step = 0.05;
  const double bend = particle.charge * 0.00299792458 * geometry.field / particle.momentum.length();
  Vector3 heading = particle.momentum.unit();
  Vector3 at = particle.vertex;
  std::vector<RowPoint> crossings;
  for (int count = 0; count < particle.range / step && at.transverse() < 120; ++count) {
    const Vector3 midway = (heading + heading.cross({0, 0, bend * step / 2})).unit();
    const Vector3 next = at + midway * step;
    heading = (heading + midway.cross({0, 0, bend * step})).unit();
    for (int row = 0; row < pad_rows; ++row) {
      const double share =
          (geometry.row_radius[row] - at.transverse()) / (next.transverse() - at.transverse());
      if (share < 0 || share >= 1) continue;
      const Vector3 point = at + (next - at) * share;
      if (std::abs(point.z) > geometry.half_length) continue;
      crossings.push_back({row, std::atan2(point.y, point.x), point.z});
    }
    at = next;
  }
  return crossings;
}

TEST_CASE("a helix crosses the rows where stepping through the field does") {
  RandomStream random(1, "helices");
  std::size_t compared = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const Particle particle{.charge = either_sign(random),
                            .momentum = any_direction(random) * std::exp(random.uniform(-2, 3)),
                            .vertex = any_direction(random) * random.uniform(0, 100),
                            .range = 200};
    const std::vector<RowPoint> found = crossings_of(particle);
    const std::vector<RowPoint> expected = stepped_crossings(particle);
    REQUIRE(found.size() == expected.size());
    for (std::size_t index = 0; index < found.size(); ++index, ++compared) {
      CHECK(found[index].row == expected[index].row);
      CHECK(std::abs(std::remainder(found[index].phi - expected[index].phi, full_turn)) < 1e-4);
      CHECK(found[index].z == Approx(expected[index].z).margin(0.01));
    }
  }
  CHECK(compared > 200);
}

TEST_CASE("a positive track of 1 GeV/c bends clockwise by 2.6 columns from row 1 to row 14") {
  const std::vector<RowPoint> points = crossings_of({.charge = 1, .momentum = {0, 1, 0}});
  REQUIRE(points.size() == pad_rows);
  CHECK((points[1].phi - points[14].phi) * phi_columns / full_turn == Approx(2.59).margin(0.03));
}

TEST_CASE("a track ends at the outer wall or an end plate, and a looper after two laps") {
  CHECK(crossings_of({.charge = 1, .momentum = {0.3, 0, 0}}).size() == 16);
  CHECK(crossings_of({.charge = 1, .momentum = {10, 0, 30}}).size() == 2);
  CHECK(crossings_of({.charge = 1, .momentum = {0.1, 0, 0}}).size() == 3 * 4);
  CHECK(crossings_of({.charge = 1, .momentum = {0.05, 0, 0}}).empty());
}

TEST_CASE("the inner wall scatters a track by Highland's angle") {
  RandomStream random(1, "scattering");
  const Particle muon{.charge = 1, .mass = muon_mass, .momentum = {2, 0, 0}};
  const int trials = 4000;
  double squares = 0;
  for (int trial = 0; trial < trials; ++trial) {
    squares += std::pow(scatter_in_wall(muon, {}, 0.06, random).momentum.z / 2, 2);
  }
  CHECK(std::sqrt(squares / trials) == Approx(1.49e-3).epsilon(0.04));

  const Particle grazed = scatter_in_wall(muon, {}, 1e-12, random);
  CHECK(crossings_of(grazed).back().phi == Approx(crossings_of(muon).back().phi).margin(1e-6));
}

}  // namespace
}  // namespace trigsim
