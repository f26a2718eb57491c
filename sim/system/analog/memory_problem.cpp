#include <fmt/core.h>

#include "models/networks/memory.hpp"
#include "sim/formats/matrix.hpp"
#include "sim/system/analog/chip_settings.hpp"
#include "sim/system/analog/problem.hpp"

namespace trigsim {
namespace {

constexpr int most_neurons = 4096;

std::vector<Pattern> patterns_of(const Scenario& scenario) {
  if (!scenario.has("memory.file")) {
    return random_patterns(int_of(scenario, "memory.patterns"), int_of(scenario, "memory.neurons"),
                           {scenario.seed(), "patterns"});
  }
  const Matrix matrix = read_matrix(scenario.file("memory.file"));
  if (matrix.columns < 2 || std::max(matrix.rows, matrix.columns) > most_neurons) {
    throw matrix.wrong_shape(
        fmt::format("at most {0} patterns, each a row of 2 to {0} pixels", most_neurons));
  }
  std::vector<Pattern> patterns = matrix.dense();
  for (Pattern& pattern : patterns) {
    for (double& pixel : pattern) pixel = pixel > 0 ? 1 : -1;
  }
  return patterns;
}

Picture pixels_on(std::string title, Pattern pattern) {
  for (double& pixel : pattern) pixel = std::max(pixel, 0.0);
  return shaded(std::move(title), std::move(pattern));
}

class MemoryProblem final : public Problem {
 public:
  explicit MemoryProblem(const Scenario& scenario)
      : patterns_(patterns_of(scenario)),
        flipped_(scenario.real("memory.flipped")),
        recalls_(int_of(scenario, "memory.recalls")),
        seed_(scenario.seed()) {}

  int trials() const override { return recalls_; }

  bool program(int trial, Network& network) override {
    const bool first = network.size() == 0;
    if (first) network = hebbian_network(patterns_);
    network.start = cue(trial);
    return first;
  }

  Verdict judge(int trial, Transient& run) override {
    constexpr double recalled_overlap = 0.9;
    const std::vector<double> levels = run.levels();
    if (judged_++ == 0) {
      pictures_ = {pixels_on("Stored", wanted(trial)), pixels_on("Cue", cue(trial)),
                   pixels_on("Recalled", levels)};
    }
    const double found = overlap(levels, wanted(trial));
    overlaps_ += found;
    recalled_ += found >= recalled_overlap ? 1 : 0;
    return {found >= recalled_overlap, found};
  }

  void report(Results& results) const override {
    results.set("results.load", static_cast<double>(patterns_.size()) /
                                    static_cast<double>(patterns_.front().size()));
    results.set("results.mean_overlap", overlaps_ / static_cast<double>(judged_));
    results.set("results.recalled", recalled_);
    results.pictures = pictures_;
  }

 private:
  const Pattern& wanted(int trial) const { return patterns_[trial % patterns_.size()]; }
  Pattern cue(int trial) const {
    return with_flips(wanted(trial), flipped_, RandomStream(seed_, "cue", trial));
  }

  std::vector<Pattern> patterns_;
  double flipped_;
  int recalls_;
  std::uint64_t seed_;
  std::int64_t judged_ = 0, recalled_ = 0;
  double overlaps_ = 0;
  std::vector<Picture> pictures_;
};

}  // namespace

ProblemKind memory_problem() {
  const std::string most = std::to_string(most_neurons);
  return {
      "associative-memory",
      "Hebbian memory on the analog chip",
      "overlap",
      {file_key("memory.file", "A row for each pattern; a pixel is on when it is above 0"),
       ranged_key("memory.neurons", Type::integer, "256", "2", most,
                  "Pixels in a random pattern, when there is no file"),
       ranged_key("memory.patterns", Type::integer, "20", "1", most, "Random patterns stored"),
       ranged_key("memory.flipped", Type::real, "0.1", "0", "1", "Fraction of a cue that is wrong"),
       ranged_key("memory.recalls", Type::integer, "20", "1", "1000000",
                  "Cues, made from each pattern in turn")},
      pose<MemoryProblem>};
}

}  // namespace trigsim
