#include "models/networks/clustering.hpp"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>

namespace trigsim {
namespace {

using Column = boost::dynamic_bitset<>;

std::vector<Column> diagonal(int size) {
  std::vector<Column> columns(size, Column(size));
  for (int at = 0; at < size; ++at) columns[at].set(at);
  return columns;
}

Clusters clusters_of(const std::vector<Column>& columns) {
  std::vector<int> first_alike(columns.size());
  std::ranges::transform(columns, first_alike.begin(), [&](const Column& column) {
    return std::ranges::find(columns, column) - columns.begin();
  });
  return clusters_by_mark(first_alike);
}

}  // namespace

Network cluster_network(const HitCells& hits) {
  // One neighbour saturates a neuron. The slight negative bias keeps offsets from lighting a
  // cluster, and the diagonal's own bias keeps a lone cell on.
  constexpr double excitation = 3;
  constexpr double resting = -0.5;
  constexpr double seeded = 1.5;
  const int size = hits.size();
  std::vector<Crossing> crossings;
  for (int hit = 0; hit < size; ++hit) {
    for (const int other : hits.neighbours[hit]) crossings.push_back({other, hit, excitation});
  }
  Network network{.weights = {size * size, std::move(crossings), size},
                  .response = Response::linear,
                  .bias = std::vector(size * size, resting)};
  for (int hit = 0; hit < size; ++hit) network.bias[hit * size + hit] = seeded;
  network.start = network.bias;
  return network;
}

Clusters read_clusters(std::span<const double> levels, int hits) {
  std::vector<Column> columns(hits, Column(hits));
  for (int neuron = 0; neuron < hits * hits; ++neuron) {
    columns[neuron / hits][neuron % hits] = is_on(Response::linear, levels[neuron]);
  }
  return clusters_of(columns);
}

Clustering cluster_by_automata(const HitCells& hits) {
  // Held by rows, so that one cell's automata in all the columns tick together.
  std::vector<Column> rows = diagonal(hits.size());
  for (int ticks = 1;; ++ticks) {
    std::vector<Column> next = rows;
    for (int hit = 0; hit < hits.size(); ++hit) {
      for (const int other : hits.neighbours[hit]) next[hit] |= rows[other];
    }
    // The attractor is symmetric, so its rows are its columns.
    if (next == rows) return {clusters_of(rows), ticks};
    rows = std::move(next);
  }
}

Clustering cluster_by_vectors(const HitCells& hits) {
  // The paper's A, B and C.
  std::vector<Column> miniclusters = diagonal(hits.size());
  for (int hit = 0; hit < hits.size(); ++hit) {
    for (const int other : hits.neighbours[hit]) miniclusters[hit].set(other);
  }
  std::vector<Column> known(hits.size(), Column(hits.size()));
  std::vector<Column> fresh = miniclusters;

  int rounds = 0;
  for (; std::ranges::any_of(fresh, &Column::any); ++rounds) {
    for (int hit = 0; hit < hits.size(); ++hit) {
      Column grown = known[hit];
      for (auto at = fresh[hit].find_first(); at != Column::npos; at = fresh[hit].find_next(at)) {
        grown |= miniclusters[at];
      }
      fresh[hit] = known[hit] ^ grown;
      known[hit] = std::move(grown);
    }
  }
  return {clusters_of(known), rounds};
}

}  // namespace trigsim
