#pragma once

#include "models/analog/chip_setup.hpp"
#include "models/networks/assignment.hpp"
#include "models/networks/memory.hpp"
#include "models/networks/tour_network.hpp"
#include "models/networks/track_network.hpp"

// Seeded statistics of the networks on an ideal chip. The tests run them small, and the benchmark
// in full.
namespace trigsim::test {

// The ten cities of Hopfield and Tank's paper of 1985.
Cities hopfield_tank_cities();

struct TourStudy {
  int valid = 0;
  double excess = 0;  // of the best tour over the search's, or over annealing's for many cities
};
TourStudy study_tours(const Cities& cities, int starts, TourEnergy energy = TourEnergy::balanced,
                      const SolverSettings& solver = {});

// With one start for each event.
struct MassStudy {
  int valid = 0;
  int heaviest = 0;
  double mean_share = 0;  // of the heaviest mass, over the valid sets
};
MassStudy study_masses(int tracks, int chosen, int events);

SegmentScore find_tracks(const TrackEvent& event, const TrackFinderConfig& finder);

struct TrackStudy {
  SegmentScore chip, histogram;
};
TrackStudy study_tracks(const TrackEventConfig& generator, const TrackFinderConfig& finder,
                        int events);

// The mean overlap that is left when the chip starts from a stored pattern.
double study_recall(int neurons, double load, int recalls);

}  // namespace trigsim::test
