#include <catch2/catch.hpp>

#include "models/analog/transient.hpp"
#include "sim/modules/contagion_automaton.hpp"

using namespace trigsim;

namespace {

constexpr int side = Calorimeter::side;

Clusters by_neurons(const HitCells& hits) {
  const Network network = cluster_network(hits);
  const Circuit circuit = build_circuit(network);
  Transient run(circuit, stimulus_of(network, circuit), {.tolerance = 1e-3});
  run.finish();
  REQUIRE(run.settling_time());
  return read_clusters(run.levels(), hits.size());
}

void check_automata(ContagionAutomaton& contagion, const Calorimeter& calorimeter,
                    const Clusters& expected) {
  const HitCells hits(calorimeter);
  REQUIRE(cluster_by_automata(hits).clusters == expected);
  REQUIRE(cluster_by_vectors(hits).clusters == expected);
  REQUIRE(contagion.cluster(calorimeter).clusters == expected);
}

}  // namespace

TEST_CASE("equal peaks, corners and the ends of rows join no clusters") {
  Calorimeter calorimeter;
  // A pair; a cell at the end of the row; one at the start of the next; a diagonal; the last cell.
  for (const int cell : {3, 4, side - 1, side, side + 5, Calorimeter::cells - 1}) {
    calorimeter.energy[cell] = 255;
  }
  const Clusters expected{0, 0, 1, 2, 3, 4};
  ContagionAutomaton contagion;
  CHECK(connected_components(HitCells(calorimeter)) == expected);
  CHECK(by_neurons(HitCells(calorimeter)) == expected);
  check_automata(contagion, calorimeter, expected);
}

TEST_CASE("a germ crosses one cell a clock") {
  Calorimeter calorimeter;
  for (int row = 0; row < side; ++row) calorimeter.energy[row * side + 7] = row == 0 ? 9 : 1;
  CHECK(ContagionAutomaton().cluster(calorimeter).iterations == side);
  CHECK(cluster_by_automata(HitCells(calorimeter)).iterations == side);
  CHECK(by_neurons(HitCells(calorimeter)) == Clusters(side, 0));
}

TEST_CASE("all four clusterings equal a flood fill on random showers") {
  ContagionAutomaton contagion;
  for (unsigned event = 0; event < 20; ++event) {
    const Calorimeter calorimeter = random_showers(1 + event % 6, {1, "showers", event});
    const Clusters expected = connected_components(HitCells(calorimeter));
    REQUIRE(by_neurons(HitCells(calorimeter)) == expected);
    check_automata(contagion, calorimeter, expected);
  }
}

TEST_CASE("the automata equal a flood fill on tangled clusters") {
  ContagionAutomaton contagion;
  RandomStream random(1, "tangles");
  for (const double occupancy : {0.0, 0.2, 0.45, 0.6, 1.0}) {
    Calorimeter calorimeter;
    for (auto& energy : calorimeter.energy)
      energy = random.chance(occupancy) ? 1 + random.below(3) : 0;
    check_automata(contagion, calorimeter, connected_components(HitCells(calorimeter)));
  }
}
