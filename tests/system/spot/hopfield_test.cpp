#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>

#include "tests/system/spot/spot_run.hpp"

namespace trigsim::test {
namespace {

using Catch::Contains;

// The textbook model: a full matrix, and every field summed afresh.
class HostNetwork {
 public:
  explicit HostNetwork(const Grid& patterns)
      : size_(patterns[0].size()), weights_(size_, Row(size_)) {
    for (const Row& pattern : patterns) {
      for (int i = 0; i < size_; ++i) {
        for (int j = 0; j < size_; ++j)
          weights_[i][j] += i == j ? 0 : pattern[i] == pattern[j] ? 1 : -1;
      }
    }
  }

  // Returns the number of updates, the last of which finds nothing new.
  int recall(Row& state, const std::string& dynamics) const {
    if (dynamics == "parallel") return parallel(state);
    return 1 + (dynamics == "sequential" ? sequential(state) : max_field(state));
  }

 private:
  int field(const Row& state, int i) const {
    int sum = 0;
    for (int j = 0; j < size_; ++j) sum += weights_[i][j] * (2 * state[j] - 1);
    return sum;
  }

  int wanted(const Row& state, int i) const { return field(state, i) >= 0 ? 1 : 0; }

  int parallel(Row& state) const {
    Row older;
    for (int updates = 1;; ++updates) {
      const Row old = state;
      for (int i = 0; i < size_; ++i) state[i] = wanted(old, i);
      if (state == old || state == older) return updates;
      older = old;
    }
  }

  int sequential(Row& state) const {
    int flips = 0;
    for (Row old; old != state;) {
      old = state;
      for (int i = 0; i < size_; ++i) {
        state[i] = wanted(state, i);
        flips += state[i] != old[i];
      }
    }
    return flips;
  }

  int max_field(Row& state) const {
    for (int flips = 0;; ++flips) {
      Row urges(size_, -1);
      for (int i = 0; i < size_; ++i) {
        if (wanted(state, i) != state[i]) urges[i] = std::abs(field(state, i));
      }
      const auto strongest = std::ranges::max_element(urges);
      if (*strongest < 0) return flips;
      state[strongest - urges.begin()] ^= 1;
    }
  }

  int size_;
  Grid weights_;
};

void check_against_host(const std::string& dynamics, const std::string& settings) {
  CAPTURE(dynamics, settings);
  const SpotRun run("spot-hopfield", "hopfield.dynamics=" + dynamics + " " + settings);
  const HostNetwork network(run.grid("patterns.csv"));
  Grid states = run.grid("start.csv");
  std::vector<double> updates;
  for (Row& state : states) updates.push_back(network.recall(state, dynamics));
  REQUIRE(states != run.grid("start.csv"));
  CHECK((run.grid("final.csv") == states));
  CHECK(run.column("updates") == updates);
}

double overlap(int neurons, double load, double flipped) {
  return SpotRun("spot-hopfield",
                 fmt::format("hopfield.neurons={} hopfield.patterns={} hopfield.flipped={} "
                             "hopfield.recalls=10 hopfield.dynamics=sequential spot.workers=3",
                             neurons, std::lround(load * neurons), flipped))
      .result("mean_overlap");
}

void check_wirings(const std::string& dynamics) {
  // Overloaded and with an even number of patterns, so that there are ties and cycles.
  for (const int workers : {1, 2, 3, 4, 6, 7, 9, 12, 15, 18, 24}) {
    check_against_host(
        dynamics, fmt::format("hopfield.neurons=67 hopfield.patterns=14 spot.workers={}", workers));
  }
}

TEST_CASE("Little dynamics equals the host's on every wiring") { check_wirings("parallel"); }
TEST_CASE("Hopfield dynamics equals the host's on every wiring") { check_wirings("sequential"); }
TEST_CASE("Horner dynamics equals the host's on every wiring") { check_wirings("max-field"); }

TEST_CASE("recall equals the host's with 16-bit weights, idle workers and T414s") {
  const std::string dynamics = GENERATE("parallel", "sequential", "max-field");
  check_against_host(dynamics, "hopfield.neurons=41 hopfield.patterns=530 spot.workers=6");
  check_against_host(dynamics, "hopfield.neurons=11 hopfield.patterns=3 network.cpu=t414");
}

TEST_CASE("recall fails near 0.14 patterns a neuron") {
  CHECK(overlap(500, 0.10, 0) > 0.99);
  CHECK(overlap(500, 0.13, 0) > 0.95);
  CHECK(overlap(500, 0.20, 0) < 0.7);
}

TEST_CASE("basins of attraction shrink with the load") {
  CHECK(overlap(300, 0.02, 0.35) > 0.95);
  CHECK(overlap(300, 0.10, 0.35) < 0.75);
  CHECK(overlap(300, 0.10, 0.1) > 0.95);
}

TEST_CASE("18 workers update 1,152 neurons at least 15 times as fast as one") {
  const SpotRun all("spot-hopfield", "hopfield.recalls=1");
  const SpotRun one("spot-hopfield", "hopfield.recalls=1 spot.workers=1 network.memory=2MiB");
  CHECK((one.grid("final.csv") == all.grid("final.csv")));
  CHECK(one.result("update_ns") / all.result("update_ns") >= 15);
  CHECK(one.result("update_ns") / all.result("update_ns") <= 18);
}

TEST_CASE("a user's images are learnt and recalled") {
  const ScratchFolder folder;
  const auto bars = folder.write("bars.pbm", "P1 8 4 11110000 11110000 11110000 11110000");
  const auto stripes = folder.write("stripes.pbm", "P4 8 4\n\xAA\xAA\x55\x55");
  const std::string images = fmt::format("hopfield.images={},{}", bars.string(), stripes.string());
  const SpotRun run("spot-hopfield", images + " hopfield.recalls=2 hopfield.flipped=0.125");
  const Grid patterns = run.grid("patterns.csv");
  CHECK(fmt::to_string(fmt::join(patterns.at(1), "")) == "10101010101010100101010101010101");
  CHECK(run.grid("start.csv") != patterns);
  CHECK(run.grid("final.csv") == patterns);

  const auto small = folder.write("small.pbm", "P1 1 2 0 1");
  CHECK_THAT(SpotRun("spot-hopfield", images + "," + small.string(), 2).errors(),
             Contains("small.pbm: this image is 1 x 2, but the first is 8 x 4"));
}

}  // namespace
}  // namespace trigsim::test
