#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Seeded statistics of the triggers, with the cracks off. The tests run them small, and the
// benchmark in full.
namespace trigsim::test {

using TriggerNames = std::vector<std::string>;

struct Tracks {
  double pt = 1;
  double hit_efficiency = 1;
  double vertex_z = 0;
  double slice_overlap = 0.25;
  double most_cot_theta = 2;  // steeper tracks are left out; the gun reaches 1.22
};

// For each trigger, the fraction of single tracks that fire some slice. There is no noise.
std::vector<double> efficiencies(const TriggerNames& triggers, const Tracks& tracks, int count);

struct Fakes {
  std::int64_t images = 0;
  std::vector<std::int64_t> fired;  // for each trigger

  double rate(std::size_t trigger) const { return 1.0 * fired[trigger] / images; }
};

// Runs on images of uniform noise until every trigger has `wanted` fakes, or the images run out.
Fakes count_fakes(const TriggerNames& triggers, double occupancy, int wanted, int most_images);

struct EnergyCount {
  double mean = 0;   // of the coupling, for each track
  double right = 0;  // the fraction of the images whose tracks are counted exactly
};

// Each image holds `tracks` whole tracks.
EnergyCount count_by_energy(int tracks, double pt, int images);

// The closed forms. A mask of `width` columns holds a track that turns by fewer than that between
// the second row and the last but one, and bridges any one missing hit.
double turn_on(int width, double pt);
double plateau(double hit_efficiency);

}  // namespace trigsim::test
