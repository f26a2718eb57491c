#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/base/random.hpp"
#include "sim/formats/pbm.hpp"
#include "sim/system/spot/cells.hpp"
#include "sim/system/spot/kinds.hpp"
#include "sim/system/spot/machine.hpp"

namespace trigsim::spot {
namespace {

// With these, the largest field fits an INT.
constexpr int most_neurons = 16384;
constexpr int most_patterns = 6000;
constexpr int most_recalls_drawn = 4;

std::vector<std::string> dynamics_names() { return {"parallel", "sequential", "max-field"}; }

// The patterns to learn. Random ones are made only once they are known to fit the boards.
struct Memories {
  int neurons = 0;
  int count = 0;
  int image_width = 0;
  std::vector<std::uint8_t> cells;
};

Memories memories_of(const Scenario& scenario) {
  Memories memories;
  for (const auto& file : scenario.files("hopfield.images")) {
    for (const Bitmap& image : read_pbm(file)) {
      if (memories.count++ == 0) {
        memories.neurons = image.width * image.height;
        memories.image_width = image.width;
      }
      if (image.width != memories.image_width || std::ssize(image.cells) != memories.neurons) {
        throw InputError(file.string(),
                         fmt::format("this image is {} x {}, but the first is {} x {}", image.width,
                                     image.height, memories.image_width,
                                     memories.neurons / memories.image_width));
      }
      if (memories.neurons > most_neurons || memories.count > most_patterns) {
        throw InputError(file.string(), fmt::format("there may be up to {} images of {} pixels",
                                                    most_patterns, most_neurons));
      }
      memories.cells.insert(memories.cells.end(), image.cells.begin(), image.cells.end());
    }
  }
  if (memories.count > 0) return memories;
  const int neurons = scenario.integer("hopfield.neurons");
  return {neurons, static_cast<int>(scenario.integer("hopfield.patterns")),
          static_cast<int>(std::ceil(std::sqrt(neurons)))};
}

Switchboard wiring_of(const Scenario& scenario) {
  const int workers = workers_of(scenario);
  const bool in_groups = scenario.has("spot.wiring") ? scenario.text("spot.wiring") == "groups"
                                                     : forms_groups(workers);
  return in_groups ? groups(workers, scenario.place("spot.workers")) : torus(1, workers);
}

FirmwareConstants constants_of(const Scenario& scenario, const Memories& memories) {
  const auto names = dynamics_names();
  return {{"hopfield.neurons", memories.neurons},
          {"hopfield.patterns", memories.count},
          {"hopfield.recalls", scenario.integer("hopfield.recalls")},
          {"hopfield.sweeps", scenario.integer("hopfield.sweeps")},
          {"hopfield.dynamics",
           std::ranges::find(names, scenario.text("hopfield.dynamics")) - names.begin()}};
}

class Hopfield final : public Machine {
 public:
  explicit Hopfield(const SystemContext& context)
      : Hopfield(context, memories_of(context.scenario)) {}

  Progress progress() const override {
    return {std::ssize(overlaps_), scenario().integer("hopfield.recalls"), "recalls"};
  }

 private:
  Hopfield(const SystemContext& context, Memories memories)
      : Machine(context, wiring_of(context.scenario), constants_of(context.scenario, memories)),
        image_width_(memories.image_width),
        patterns_(memories.neurons, memories.count),
        cues_(results().table("start.csv")),
        states_(results().table("final.csv")) {
    if (memories.cells.empty()) {
      RandomStream random(scenario().seed(), "hopfield.patterns");
      for (std::uint8_t& cell : patterns_.cells) cell = random.chance(0.5);
    } else {
      patterns_.cells = std::move(memories.cells);
    }
    provide_patterns();
    provide_cue();
    results().events.row({"event", "pattern", "updates", "overlap", "time_ns"});
  }

  int neurons() const { return patterns_.width; }
  int pattern_number() const { return std::ssize(overlaps_) % patterns_.height; }

  void provide_patterns() {
    host::Words batches(groups_of(word_bits, patterns_.height) * neurons());
    for (int pattern = 0; pattern < patterns_.height; ++pattern) {
      for (int neuron = 0; neuron < neurons(); ++neuron) {
        batches[pattern / word_bits * neurons() + neuron] |= patterns_.at(neuron, pattern)
                                                             << pattern % word_bits;
      }
    }
    provide("patterns", std::move(batches));
  }

  void provide_cue() {
    const auto pattern = patterns_.row(pattern_number());
    cue_.assign(pattern.begin(), pattern.end());
    RandomStream random(scenario().seed(), "hopfield.cue", overlaps_.size());
    int to_flip = std::lround(scenario().real("hopfield.flipped") * neurons());
    for (int neuron = 0; neuron < neurons(); ++neuron) {
      if (random.below(neurons() - neuron) >= to_flip) continue;
      cue_[neuron] ^= 1;
      --to_flip;
    }
    host::Words words;
    append_bits(words, cue_);
    provide("cue", std::move(words));
  }

  void receive(const host::Block& block) override {
    if (block.name != "state" || std::ssize(block.words) != groups_of(word_bits, neurons())) {
      return Machine::receive(block);
    }
    const auto pattern = patterns_.row(pattern_number());
    std::vector<std::uint8_t> state(neurons());
    int agreement = 0;
    for (int neuron = 0; neuron < neurons(); ++neuron) {
      state[neuron] = block.words[neuron / word_bits] >> neuron % word_bits & 1;
      agreement += state[neuron] == pattern[neuron] ? 1 : -1;
    }
    const double overlap = 1.0 * agreement / neurons();
    results().events.row({std::ssize(overlaps_), std::int64_t{pattern_number()},
                          last_interval().updates, overlap, last_interval().length});
    write_row(cue_, cues_);
    write_row(state, states_);
    if (overlaps_.size() < most_recalls_drawn) draw({pattern, cue_, state});
    overlaps_.push_back(overlap);
    provide_cue();
  }

  void draw(const std::vector<std::span<const std::uint8_t>>& panels) {
    constexpr int gap = 2;
    const int top = sheet_.height + (sheet_.height > 0 ? gap : 0);
    sheet_.width = (image_width_ + gap) * std::ssize(panels) - gap;
    sheet_.height = top + groups_of(image_width_, neurons());
    sheet_.cells.resize(sheet_.width * sheet_.height);
    for (int left = 0; const auto panel : panels) {
      for (int neuron = 0; neuron < neurons(); ++neuron) {
        // A neuron that is off is a shade darker than the gaps.
        sheet_.at(left + neuron % image_width_, top + neuron / image_width_) =
            panel[neuron] != 0 ? 8 : 1;
      }
      left += image_width_ + gap;
    }
  }

  void report_model() override {
    write_cells(patterns_, "patterns.csv", results());
    results().set("results.patterns_per_neuron", 1.0 * patterns_.height / neurons());
    if (overlaps_.empty()) return;
    results().pictures.push_back(picture_of(
        sheet_, "The first recalls", "In each row the pattern, the cue and the final state."));
    results().set("results.mean_overlap",
                  std::accumulate(overlaps_.begin(), overlaps_.end(), 0.0) / overlaps_.size());
  }

  int image_width_;
  Bitmap patterns_;  // one in each row
  std::vector<std::uint8_t> cue_;
  std::vector<double> overlaps_;
  Bitmap sheet_;
  CsvWriter cues_;
  CsvWriter states_;
};

}  // namespace

SystemKind hopfield_kind() {
  const Schema settings{
      count_key("hopfield.neurons", 1152, "Neurons", 1, most_neurons),
      count_key("hopfield.patterns", 32, "Random patterns to learn", 1, most_patterns),
      {.name = "hopfield.images",
       .type = Type::file,
       .help = "PBM files with the patterns; they take the place of the two settings above",
       .list = true},
      fraction_key("hopfield.flipped", "0.2",
                   "Share of a pattern's neurons that its cue has wrong"),
      count_key("hopfield.recalls", 4, "Recalls, from cues of each pattern in turn", 1, 1'000'000),
      {.name = "hopfield.dynamics",
       .fallback = "parallel",
       .help = "Order in which the neurons are updated",
       .choices = dynamics_names()},
      count_key("hopfield.sweeps", 100, "Most updates of a recall by parallel dynamics", 1,
                100'000),
      {.name = "spot.wiring",
       .help = "Wiring of the workers; by default groups if their number allows it",
       .choices = {"groups", "ring"}},
  };
  return kind("spot-hopfield", "A Hopfield network on SPOT", "hopfield.occ", settings,
              build_system<Hopfield>);
}

}  // namespace trigsim::spot
