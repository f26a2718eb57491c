#pragma once

#include <cstdint>

#include "models/contiguity/mask.hpp"
#include "models/detector/image.hpp"

// The bit-parallel twin of hw/contiguity. Each checks the other.
namespace trigsim {

inline constexpr int phi_sectors = 12;
// No fill takes longer, since each step adds a node.
inline constexpr int max_fill_steps = pad_rows * phi_columns;

// What is loaded into the processor before a run.
struct ContiguityProgram {
  Mask mask;
  int step_budget = max_fill_steps;
};

struct ContiguityResult {
  std::uint16_t slices = 0;   // bit t: a path crosses slice t
  std::uint16_t sectors = 0;  // bit s: a path of some slice ends in columns 12 s to 12 s + 11
  int steps = 0;              // those in which some lattice gained a node
  bool cut_short = false;     // the budget stopped a fill that was still growing

  bool operator==(const ContiguityResult&) const = default;
};

// Drives the innermost row of all ten lattices, and spreads across one closed switch a step.
ContiguityResult fill_lattices(const Images& images, const ContiguityProgram& program);

// From the clock edge that starts the sequencer to the one that latches the result.
inline int sequencer_cycles(const ContiguityProgram& program, const ContiguityResult& result) {
  return static_cast<int>(program.mask.size()) + result.steps + 1;
}

}  // namespace trigsim
