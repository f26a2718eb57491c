#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "models/base/random.hpp"
#include "models/detector/geometry.hpp"
#include "models/detector/particle.hpp"

namespace trigsim {

enum class Source { gun, z_decay, noise, beam_gas, cosmic, curler };

inline constexpr std::array<std::string_view, 6> source_names{"gun",      "z-decay", "noise",
                                                              "beam-gas", "cosmic",  "curler"};

struct GunConfig {
  double pt = 2;
  int charge = 0;  // +1, -1, or 0 for either at random
  double vertex_z = 0;
};

struct SourceShare {
  Source source = Source::z_decay;
  double share = 1;  // in any unit, such as Hz
};

struct SourceConfig {
  std::vector<SourceShare> mixture{{}};  // each event comes from one of these
  GunConfig gun;
};

// Appends the particles of one event.
void generate_particles(Source source, const GunConfig& gun, const Geometry& geometry,
                        RandomStream& random, std::vector<Particle>& particles);

}  // namespace trigsim
