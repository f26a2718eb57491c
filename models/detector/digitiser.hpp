#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/detector/event.hpp"
#include "models/detector/geometry.hpp"
#include "models/detector/tracking.hpp"

namespace trigsim {

// Turns points into the hits and images of one event after another.
class Digitiser {
 public:
  explicit Digitiser(const Geometry& geometry) : geometry_(geometry) {}

  Hit hit_at(const RowPoint& point) const;
  // A hit that sets the given cell and no other, at a z within the cell's slice.
  Hit hit_in_cell(int slice, int row, int column, RandomStream& random) const;

  void add(const Hit& hit, int track = Truth::no_track) {
    hits_.push_back(hit);
    tracks_.push_back(track);
  }

  // Moves the hits into the event in order of arrival, so that their order tells nothing more.
  void finish(Event& event);

  // Fills all of the event but its index, origin and weight, from points taken as measured.
  void digitise(std::span<const Vector3> points, Event& event);

 private:
  Geometry geometry_;
  std::vector<Hit> hits_;
  std::vector<int> tracks_;
  std::vector<std::uint64_t> order_;
};

}  // namespace trigsim
