#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/contiguity/lattice.hpp"
#include "models/networks/neural_trigger.hpp"
#include "models/studies/roads.hpp"

namespace trigsim {

// The `study.*` settings.
struct PanelSettings {
  std::vector<std::string> triggers;  // among panel_names()
  Geometry geometry;
  Mask own_mask;
  NeuralSettings neural;  // the rule and the helices are the panel's to choose
  double pt = 1;          // GeV/c: what `curvature` is loaded for, with either charge
  int tracks = 1;         // that `energy` asks for in a slice
  RoadRule road;
  RoadRule narrow_road{.width = 1, .rows = 11};
};

// The named masks, then own, window, chain, energy, curvature, road and narrow_road.
std::vector<std::string> panel_names();

// The tracks in an image, from its chip's NeuralResult::coupling.
int tracks_by_energy(double coupling);

// Triggers side by side: each decides on the same images, and takes no simulated time.
class Panel {
 public:
  // Throws InputError for bad neural settings.
  explicit Panel(const PanelSettings& settings);

  // For each trigger in turn, a word with bit t set when slice t fired.
  std::vector<std::uint16_t> decide(const Images& images, Engine engine = Engine::fast) const;

 private:
  enum class Kind { mask, window, chain, energy, curvature, road };

  struct Member {
    Kind kind;
    ContiguityProgram program;
    std::optional<Roads> roads;
  };

  bool fires(const Member& member, const Image& image, const NeuralState& state,
             Engine engine) const;

  std::vector<Member> members_;
  std::optional<NeuralTrigger> any_curvature_;  // one run serves window, chain and energy
  std::optional<NeuralTrigger> one_curvature_;
  int tracks_;
};

}  // namespace trigsim
