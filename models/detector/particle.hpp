#pragma once

#include <limits>

#include "models/detector/geometry.hpp"

namespace trigsim {

// GeV/c^2
inline constexpr double electron_mass = 0.000511;
inline constexpr double muon_mass = 0.10566;
inline constexpr double pion_mass = 0.13957;
inline constexpr double kaon_mass = 0.49368;
inline constexpr double proton_mass = 0.93827;

struct Particle {
  int charge = 0;
  double mass = pion_mass;
  Vector3 momentum;
  Vector3 vertex;
  double range = std::numeric_limits<double>::infinity();  // its path until it decays or stops
  Time delay{};  // from the crossing; its hits seem to have drifted that much longer
};

}  // namespace trigsim
