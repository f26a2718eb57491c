#include <hwy/targets.h>

#include <catch2/catch.hpp>

#include "models/base/random.hpp"
#include "sim/modules/contiguity_circuit.hpp"
#include "tests/rtl/flood_fill.hpp"

namespace trigsim {
namespace {

void add_hit(Readout& readout, int slice, int row, int column) {
  readout.images[slice].set(row, column);
  readout.hits.push_back({.slices = static_cast<std::uint16_t>(1 << slice),
                          .row = static_cast<std::uint8_t>(row),
                          .column = static_cast<std::uint8_t>(column)});
}

// Each image has noise of its own density, and most have a wandering track.
Readout random_images(RandomStream& random, int most_noise) {
  Readout readout;
  for (int slice = 0; slice < theta_slices; ++slice) {
    for (int noise = random.below(most_noise); noise > 0; --noise) {
      const int row = random.below(pad_rows);
      add_hit(readout, slice, row, random.below(phi_columns));
    }
    const double slope = random.uniform(-0.2, 0.2);
    const double start = random.uniform(phi_columns, 2 * phi_columns);
    for (int row = 0; row < pad_rows; ++row) {
      const int column = static_cast<int>(start + slope * row) % phi_columns;
      if (random.chance(0.8)) add_hit(readout, slice, row, column);
    }
  }
  return readout;
}

Mask random_mask(RandomStream& random) {
  Mask mask(1 + random.below(max_mask_switches));
  for (Switch& entry : mask) {
    entry = {random.chance(0.4), random.below(2 * max_mask_rows + 1) - max_mask_rows,
             random.below(2 * max_mask_columns + 1) - max_mask_columns};
  }
  return mask;
}

// Requires the same answer of all three, and of the RTL the cycle count that the twin claims.
ContiguityResult compare(ContiguityCircuit& circuit, const ContiguityProgram& program,
                         const Readout& readout) {
  const ContiguityResult expected = test::flood_fill(readout.images, program);
  REQUIRE(fill_lattices(readout.images, program) == expected);

  const std::span hits(readout.hits);
  circuit.clock({.clear = true});
  circuit.clock({.hits = hits.first(hits.size() / 2)});
  circuit.clock({.hits = hits.subspan(hits.size() / 2), .start = true});
  int cycles = 0;
  for (; !circuit.done() && cycles < 2 * max_fill_steps; ++cycles) circuit.clock({});
  REQUIRE(circuit.result() == expected);
  REQUIRE(cycles == sequencer_cycles(program, expected));
  return expected;
}

TEST_CASE("RTL and twin agree with a flood fill on 10,000 random images") {
  int fired = 0;
  for (const char* name : {"w2", "w3", "w4", "w2h", "slant"}) {
    const ContiguityProgram program{parse_mask(name)};
    ContiguityCircuit circuit(program);
    for (int event = 0; event < 200; ++event) {
      CAPTURE(name, event);
      RandomStream random(1, name, event);
      fired += std::popcount(compare(circuit, program, random_images(random, 250)).slices);
    }
  }
  // Both answers are well represented.
  CHECK(fired > 2000);
  CHECK(fired < 8000);
}

TEST_CASE("RTL and twin agree with a flood fill for random masks and step budgets") {
  int cut_short = 0;
  for (int trial = 0; trial < 100; ++trial) {
    CAPTURE(trial);
    RandomStream random(1, "masks", trial);
    const ContiguityProgram program{random_mask(random), 1 + random.below(80)};
    ContiguityCircuit circuit(program);
    cut_short += compare(circuit, program, random_images(random, 120)).cut_short;
  }
  CHECK(cut_short > 10);
  CHECK(cut_short < 90);
}

TEST_CASE("a path may wind half round the lattice on every other row") {
  const ContiguityProgram program{parse_mask("V(0,0) H(0,0)")};
  Readout readout;
  // A ring on row r also joins every node of it to row r + 1, where a lone hit is the way on.
  for (int row = 0, door = 0; row < pad_rows; row += 2, door = (door + 72) % phi_columns) {
    add_hit(readout, 4, row, door);
    for (int column = 0; column < phi_columns; ++column) add_hit(readout, 4, row + 1, column);
  }
  ContiguityCircuit circuit(program);
  const ContiguityResult result = compare(circuit, program, readout);
  CHECK(result.slices == 1 << 4);
  CHECK(result.steps > 400);
}

TEST_CASE("the twin gives the same answers with every instruction set of this host") {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int trial = 0; trial < 30; ++trial) {
      CAPTURE(hwy::TargetName(target), trial);
      RandomStream random(1, "targets", trial);
      const ContiguityProgram program{random_mask(random)};
      const Images images = random_images(random, 120).images;
      REQUIRE(fill_lattices(images, program) == test::flood_fill(images, program));
    }
  }
}

}  // namespace
}  // namespace trigsim
