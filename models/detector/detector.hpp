#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/detector/detector_config.hpp"
#include "models/detector/digitiser.hpp"
#include "models/detector/event.hpp"
#include "models/detector/particle.hpp"
#include "models/detector/tracking.hpp"

namespace trigsim {

// The chamber's response to simulated particles. Each effect draws on a random stream of its own,
// so that changing one setting leaves the others' draws as they were.
class Detector {
 public:
  Detector(const DetectorConfig& config, std::uint64_t seed);

  // Fills all of the event but its index, origin and weight. The index seeds the random streams.
  void observe(std::span<const Particle> particles, Event& event);

  const Geometry& geometry() const { return config_.geometry; }

 private:
  struct Deposit {
    RowPoint point;
    int track = Truth::no_track;
  };
  struct Streams;

  void follow(const Particle& particle, Streams& streams, Event& event);
  void deposit(RowPoint point, Time delay, int track, Streams& streams, DropCounts& dropped);
  void merge_close_deposits(DropCounts& dropped);
  void add_noise(std::int64_t event_index);
  void add_noise_clusters(std::int64_t event_index);
  bool is_dead(const Hit& hit) const { return dead_pads_.test(hit.row, hit.column); }

  DetectorConfig config_;
  std::uint64_t seed_;
  Digitiser digitiser_;
  Image dead_pads_;
  std::vector<Hit> hot_hits_;
  std::vector<RowPoint> crossings_;
  std::vector<Deposit> deposits_;
};

}  // namespace trigsim
