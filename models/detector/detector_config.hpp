#pragma once

#include "models/detector/geometry.hpp"

namespace trigsim {

struct DetectorConfig {
  Geometry geometry;

  // These apply to simulated tracks. Points from a file are taken as measured.
  double hit_efficiency = 0.98;
  bool cracks = true;
  double rphi_resolution = 0.023;
  double z_resolution = 0.09;
  double two_hit_resolution = 1;  // hits of one row merge when closer in both r-phi and z
  double material = 0.06;         // radiation lengths, in a cylinder inside the first row

  double noise = 0.001;       // the chance that a cell of an image is on
  double noise_clusters = 0;  // the mean number an event
  double hot_cells = 0;       // the fraction of the cells that are on in every event
  double dead_cells = 0;      // the fraction of the (row, column) pads that never give a hit

  // Every crossing of a pad row gives one exact hit, and nothing else does.
  static DetectorConfig ideal() {
    return {.hit_efficiency = 1,
            .cracks = false,
            .rphi_resolution = 0,
            .z_resolution = 0,
            .two_hit_resolution = 0,
            .material = 0,
            .noise = 0};
  }
};

}  // namespace trigsim
