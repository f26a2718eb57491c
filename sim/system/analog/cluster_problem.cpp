#include <fmt/core.h>

#include <array>
#include <cmath>

#include "sim/formats/matrix.hpp"
#include "sim/modules/contagion_automaton.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/problem.hpp"

namespace trigsim {
namespace {

constexpr int most_hits = 500;
constexpr std::array<std::string_view, 4> method_names{"neurons", "automata", "vectors",
                                                       "contagion"};

// The largest energy becomes 255, and any above the threshold at least 1.
Calorimeter read_cells(const std::filesystem::path& file, double threshold) {
  const Matrix matrix = read_matrix(file);
  constexpr int side = Calorimeter::side;
  if (matrix.rows > side || matrix.columns > side)
    throw matrix.wrong_shape("at most 50 by 50 cells");
  const auto rows = matrix.dense();
  double largest = 0;
  for (const auto& row : rows) largest = std::max(largest, std::ranges::max(row));
  if (largest <= threshold) throw InputError(matrix.file, "no cell is above clustering.threshold");
  Calorimeter calorimeter;
  for (int row = 0; row < matrix.rows; ++row) {
    for (int column = 0; column < matrix.columns; ++column) {
      if (rows[row][column] <= threshold) continue;
      calorimeter.energy[row * side + column] =
          static_cast<std::uint8_t>(1 + 254 * (rows[row][column] / largest));
    }
  }
  return calorimeter;
}

Picture cluster_picture(std::string title, const HitCells& hits, const Clusters& clusters) {
  Picture picture{.title = std::move(title),
                  .cells = {Calorimeter::side, std::vector<double>(Calorimeter::cells), true}};
  for (int hit = 0; hit < hits.size(); ++hit)
    picture.cells.values[hits.cells[hit]] = clusters[hit] + 1;
  return picture;
}

class ClusterProblem final : public Problem {
 public:
  explicit ClusterProblem(const Scenario& scenario)
      : measured_(scenario.has("clustering.cells")),
        events_(measured_ ? 1 : int_of(scenario, "clustering.events")),
        showers_(int_of(scenario, "clustering.showers")),
        seed_(scenario.seed()),
        place_(scenario.place(measured_ ? "clustering.cells" : "clustering.showers")) {
    if (!measured_) return;
    calorimeter_ =
        read_cells(scenario.file("clustering.cells"), scenario.real("clustering.threshold"));
  }

  int trials() const override { return events_; }

  bool program(int trial, Network& network) override {
    if (!measured_) calorimeter_ = random_showers(showers_, RandomStream(seed_, "showers", trial));
    const HitCells hits(calorimeter_);
    if (hits.size() > most_hits) {
      throw InputError(place_, fmt::format("{} cells are above threshold, and the chip takes {}",
                                           hits.size(), most_hits));
    }
    network = cluster_network(hits);
    return true;
  }

  void declare(const Scope& scope) override { contagion_.declare(scope.child("contagion")); }
  void begin(Time time) override { by_contagion_ = contagion_.cluster(calorimeter_, time); }

  Verdict judge(int /*trial*/, Transient& run) override {
    const HitCells hits(calorimeter_);
    const Clusters expected = connected_components(hits);
    const std::array<Clustering, method_names.size()> answers{
        Clustering{read_clusters(run.levels(), hits.size())}, cluster_by_automata(hits),
        cluster_by_vectors(hits), by_contagion_};
    for (std::size_t method = 0; method < answers.size(); ++method) {
      wrong_[method] += answers[method].clusters == expected ? 0 : 1;
      iterations_[method] = std::max<std::int64_t>(iterations_[method], answers[method].iterations);
    }
    if (pictures_.empty()) {
      const auto& energy = calorimeter_.energy;
      pictures_ = {shaded("Energies in the first event", {energy.begin(), energy.end()}),
                   cluster_picture("Clusters by N² neurons", hits, answers.front().clusters),
                   cluster_picture("Clusters by contagion", hits, answers.back().clusters)};
    }
    const std::int64_t found = std::ranges::max(answers.front().clusters) + 1;
    clusters_ += found;
    return {answers.front().clusters == expected, found};
  }

  void report(Results& results) const override {
    results.set("results.clusters", clusters_);
    for (std::size_t method = 0; method < method_names.size(); ++method) {
      const std::string prefix = fmt::format("results.{}.", method_names[method]);
      results.set(prefix + "wrong_events", wrong_[method]);
      if (method > 0) results.set(prefix + "most_iterations", iterations_[method]);
    }
    results.set("results.contagion.most_clocks",
                iterations_.back() + 2 * ContagionAutomaton::shift_clocks);
    results.pictures = pictures_;
  }

 private:
  bool measured_;
  int events_, showers_;
  std::uint64_t seed_;
  std::string place_;
  Calorimeter calorimeter_;
  ContagionAutomaton contagion_;
  Clustering by_contagion_;
  std::array<std::int64_t, method_names.size()> wrong_{}, iterations_{};
  std::int64_t clusters_ = 0;
  std::vector<Picture> pictures_;
};

}  // namespace

ProblemKind cluster_problem() {
  return {"clustering",
          "Calorimeter clusters by neurons, automata, vectors and contagion",
          "clusters",
          {file_key("clustering.cells", "One event's energies, as a table of up to 50 by 50"),
           ranged_key("clustering.threshold", Type::real, "0", "0", "1e12",
                      "A cell of the file is hit when its energy is above this"),
           ranged_key("clustering.events", Type::integer, "10", "1", "1000000",
                      "Generated events, when there is no file"),
           ranged_key("clustering.showers", Type::integer, "4", "1", "20", "Showers in an event")},
          pose<ClusterProblem>};
}

}  // namespace trigsim
