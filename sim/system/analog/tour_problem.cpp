#include <cmath>
#include <numbers>

#include "models/networks/assignment.hpp"
#include "models/networks/tour_network.hpp"
#include "sim/formats/tsplib.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/problem.hpp"

namespace trigsim {
namespace {

constexpr int most_cities = 64;

Cities cities_of(const Scenario& scenario) {
  if (scenario.has("tsp.cities")) return read_tsplib(scenario.file("tsp.cities"), most_cities);
  return random_cities(int_of(scenario, "tsp.count"), {scenario.seed(), "cities"});
}

// Cities that have only distances stand on a circle, in the order of a tour.
std::vector<Vector> round_circle(const Tour& tour) {
  std::vector<Vector> places(tour.size());
  for (int at = 0; at < std::ssize(tour); ++at) {
    const double angle = 2 * std::numbers::pi * at / static_cast<double>(tour.size());
    places[tour[at]] = {std::sin(angle), std::cos(angle)};
  }
  return places;
}

Picture tour_picture(std::string title, const std::vector<Vector>& places, const Tour& tour) {
  Picture picture{std::move(title)};
  for (std::size_t at = 0; at < tour.size(); ++at) {
    const Vector from = places[tour[at]];
    const Vector to = places[tour[(at + 1) % tour.size()]];
    picture.lines.push_back({from.x, from.y, to.x, to.y});
    picture.dots.push_back({from.x, from.y, 0, std::to_string(tour[at] + 1)});
  }
  return picture;
}

class TourProblem final : public Problem {
 public:
  explicit TourProblem(const Scenario& scenario)
      : cities_(cities_of(scenario)),
        energy_(choice_of<TourEnergy>(scenario, "tsp.energy")),
        starts_(int_of(scenario, "tsp.starts")),
        seed_(scenario.seed()) {
    if (cities_.count < 4) throw scenario.error("tsp.cities", "three cities have only one tour");
  }

  int trials() const override { return starts_; }

  bool program(int trial, Network& network) override {
    const bool first = network.size() == 0;
    if (first) network = tour_network(cities_, energy_);
    network.start = tour_start(cities_, energy_, RandomStream(seed_, "tour start", trial));
    return first;
  }

  Verdict judge(int /*trial*/, Transient& run) override {
    std::vector<double> levels = run.levels();
    std::optional<Tour> tour = read_assignment(levels, cities_.count);
    if (levels_.empty()) levels_ = levels;
    if (!tour) return {};
    ++valid_;
    tour = canonical(*tour);
    const double length = tour_length(cities_, *tour);
    if (best_.empty() || length < tour_length(cities_, best_)) {
      best_ = *tour;
      levels_ = std::move(levels);
    }
    return {true, length};
  }

  void report(Results& results) const override {
    const bool searched = cities_.count <= most_cities_searched;
    const Tour annealed = annealed_tour(cities_, {seed_, "annealing"});
    const Tour yardstick = searched ? shortest_tour(cities_) : annealed;
    const double shortest = tour_length(cities_, yardstick);
    const auto places = cities_.places.empty() ? round_circle(yardstick) : cities_.places;

    results.set("results.valid_tours", valid_);
    if (best_.empty()) {
      results.notes.emplace_back("No start ended in a valid tour.");
    } else {
      const double length = tour_length(cities_, best_);
      results.set("results.best_tour", from_one(best_));
      results.set("results.best_length", length);
      results.set("results.excess", shortest > 0 ? length / shortest - 1 : length);
      results.pictures.push_back(tour_picture("The chip's best tour", places, best_));
    }
    if (searched) results.set("results.exhaustive_length", shortest);
    results.set("results.annealed_length", tour_length(cities_, annealed));
    results.pictures.push_back(
        tour_picture(searched ? "Exhaustive search" : "Simulated annealing", places, yardstick));
    results.pictures.push_back(shaded(
        "The neurons", levels_, "A column for each city, and a row for each stop of the tour."));
  }

 private:
  Cities cities_;
  TourEnergy energy_;
  int starts_;
  std::uint64_t seed_;
  std::int64_t valid_ = 0;
  Tour best_;
  std::vector<double> levels_;
};

}  // namespace

ProblemKind tour_problem() {
  return {
      "tsp",
      "The travelling salesman on the analog chip",
      "length",
      {file_key("tsp.cities", "A TSPLIB file"),
       ranged_key("tsp.count", Type::integer, "10", "4", std::to_string(most_cities),
                  "Random cities in the unit square, when there is no file"),
       ranged_key("tsp.starts", Type::integer, "100", "1", "1000000", "Runs from random starts"),
       {.name = "tsp.energy",
        .fallback = "balanced",
        .help = "The energy function; classic is Hopfield and Tank's",
        .choices = {"balanced", "classic"}}},
      pose<TourProblem>};
}

}  // namespace trigsim
