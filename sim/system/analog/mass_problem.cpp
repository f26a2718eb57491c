#include <fmt/core.h>

#include "models/networks/assignment.hpp"
#include "models/networks/invariant_mass.hpp"
#include "sim/formats/matrix.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/problem.hpp"

namespace trigsim {
namespace {

constexpr int most_neurons = 2048;
constexpr double most_operations_searched = 2e9;

std::vector<FourVector> tracks_of(const Scenario& scenario) {
  if (!scenario.has("mass.file")) {
    return random_pions(int_of(scenario, "mass.tracks"), {scenario.seed(), "pions"});
  }
  const Matrix matrix = read_columns(scenario.file("mass.file"), {"e", "px", "py", "pz"});
  if (matrix.rows < 2) throw matrix.wrong_shape("at least two tracks");
  std::vector<FourVector> tracks;
  for (const auto& row : matrix.dense()) {
    tracks.push_back({row[0], {row[1], row[2], row[3]}});
    // Light particles lose their mass in the rounding of a file.
    if (row[0] < 0.99 * tracks.back().momentum.length()) {
      throw InputError(matrix.file,
                       fmt::format("track {} has less energy than momentum; the columns "
                                   "are E, px, py, pz",
                                   tracks.size()));
    }
  }
  return tracks;
}

Chart operations_chart(int tracks, int chosen) {
  std::vector<std::pair<int, int>> cases{{35, 4}, {50, 4}, {50, 10}, {50, 25}, {64, 6}};
  if (std::ranges::count(cases, std::pair{tracks, chosen}) == 0) cases.emplace_back(tracks, chosen);
  Chart chart{.title = "Operations on a computer",
              .caption = "Counted as in Table I of Denby 1988, with ten iterations of the network.",
              .style = Chart::Style::bars,
              .y = {"Operations", true},
              .series = {{"Exhaustive search"}, {"Model network"}}};
  for (const auto& [all, some] : cases) {
    chart.categories.push_back(fmt::format("{} of {}", some, all));
    chart.series[0].y.push_back(search_operations(all, some));
    chart.series[1].y.push_back(network_operations(all, some));
  }
  return chart;
}

class MassProblem final : public Problem {
 public:
  explicit MassProblem(const Scenario& scenario)
      : tracks_(tracks_of(scenario)),
        count_(static_cast<int>(tracks_.size())),
        chosen_(int_of(scenario, "mass.chosen")),
        starts_(int_of(scenario, "mass.starts")),
        seed_(scenario.seed()) {
    if (chosen_ > count_) {
      throw scenario.error("mass.chosen", fmt::format("there are only {} tracks", count_));
    }
    if (chosen_ * count_ > most_neurons) {
      throw scenario.error(
          "mass.chosen",
          fmt::format("times {} tracks is over the limit of {} neurons", count_, most_neurons));
    }
  }

  int trials() const override { return starts_; }

  bool program(int trial, Network& network) override {
    const bool first = network.size() == 0;
    if (first) network = mass_network(tracks_, chosen_);
    network.start = undecided_start(chosen_, count_, 0.5, RandomStream(seed_, "mass start", trial));
    return first;
  }

  Verdict judge(int /*trial*/, Transient& run) override {
    auto set = read_assignment(run.levels(), count_);
    if (!set) return {};
    ++valid_;
    std::ranges::sort(*set);
    const double mass = invariant_mass(tracks_, *set);
    if (best_.empty() || mass > invariant_mass(tracks_, best_)) best_ = *set;
    return {true, mass};
  }

  void report(Results& results) const override {
    results.set("results.valid_sets", valid_);
    if (!best_.empty()) {
      results.set("results.best_set", from_one(best_));
      results.set("results.best_mass", invariant_mass(tracks_, best_));
    }
    const double operations = search_operations(count_, chosen_);
    if (operations <= most_operations_searched) {
      const std::vector<int> heaviest = heaviest_set(tracks_, chosen_);
      results.set("results.exhaustive_set", from_one(heaviest));
      results.set("results.exhaustive_mass", invariant_mass(tracks_, heaviest));
    } else {
      results.notes.emplace_back("There are too many combinations for an exhaustive search.");
    }
    results.set("results.operations.exhaustive", operations);
    results.set("results.operations.network", network_operations(count_, chosen_));
    results.pictures.push_back(picture());
    results.charts.push_back(operations_chart(count_, chosen_));
  }

 private:
  Picture picture() const {
    Picture picture{"The tracks' momenta", "Seen along z, with the chip's best set in colour."};
    for (int track = 0; track < count_; ++track) {
      const Vector tip = tracks_[track].momentum;
      const int colour = static_cast<int>(std::ranges::count(best_, track));
      picture.lines.push_back({0, 0, tip.x, tip.y, colour});
      if (colour != 0) picture.dots.push_back({tip.x, tip.y, colour, std::to_string(track + 1)});
    }
    return picture;
  }

  std::vector<FourVector> tracks_;
  int count_, chosen_, starts_;
  std::uint64_t seed_;
  std::int64_t valid_ = 0;
  std::vector<int> best_;
};

}  // namespace

ProblemKind mass_problem() {
  return {
      "invariant-mass",
      "The tracks with the largest invariant mass, on the analog chip",
      "mass",
      {file_key("mass.file", "A row for each track: E, px, py, pz in GeV"),
       ranged_key("mass.tracks", Type::integer, "35", "2", "1024",
                  "Random pions, when there is no file"),
       ranged_key("mass.chosen", Type::integer, "4", "2", "45", "Tracks in the set"),
       ranged_key("mass.starts", Type::integer, "10", "1", "1000000", "Runs from random starts")},
      pose<MassProblem>};
}

}  // namespace trigsim
