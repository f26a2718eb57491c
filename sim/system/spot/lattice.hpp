#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sim/system/spot/cells.hpp"
#include "sim/system/spot/machine.hpp"

namespace trigsim::spot {

// An automaton in two dimensions, which lattice.occ evolves. Bit p of a site is in plane p.
struct LatticeModel {
  using Measures = std::vector<std::pair<std::string, std::int64_t>>;

  int planes = 1;
  int passes = 1;  // of automaton.steps each
  FirmwareConstants constants;
  // Sets the start, on a lattice of zeros.
  std::function<void(Bitmap&)> fill;
  // Taken at the start and in each frame. The last ones become results.
  std::function<Measures(const Bitmap&)> measure;
  // Adds pictures and further results.
  std::function<void(const Bitmap& start, const Bitmap& last, Results&)> conclude;
};

SystemKind lattice_kind(std::string name, std::string description, const std::string& firmware,
                        const Schema& settings,
                        const std::function<LatticeModel(const Scenario&)>& model);

// For rules on a chessboard or on offset rows. `key` is the width or the height.
void require_even(const Scenario& scenario, std::string_view key);

}  // namespace trigsim::spot
