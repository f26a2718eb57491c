#include "models/studies/panel.hpp"

#include <cmath>

#include "models/networks/neural_rules.hpp"

namespace trigsim {

std::vector<std::string> panel_names() {
  std::vector<std::string> names = mask_names();
  names.insert(names.end(),
               {"own", "window", "chain", "energy", "curvature", "road", "narrow_road"});
  return names;
}

int tracks_by_energy(double coupling) {
  constexpr double per_track = 12.5;  // a whole track gives 12 at 1 GeV/c, and 14 if straight
  return static_cast<int>(std::lround(coupling / per_track));
}

Panel::Panel(const PanelSettings& settings) : tracks_(settings.tracks) {
  NeuralSettings neural = settings.neural;
  for (const std::string& name : settings.triggers) {
    if (name == "window" || name == "chain" || name == "energy") {
      neural.helices.clear();
      if (!any_curvature_) any_curvature_.emplace(neural);
      members_.push_back({name == "window"  ? Kind::window
                          : name == "chain" ? Kind::chain
                                            : Kind::energy});
    } else if (name == "curvature") {
      neural.rule = NeuralRule::chain;
      neural.helices = bends_at(settings.geometry, settings.pt, 0);
      one_curvature_.emplace(neural);
      members_.push_back({Kind::curvature});
    } else if (name == "road" || name == "narrow_road") {
      const RoadRule& rule = name == "road" ? settings.road : settings.narrow_road;
      members_.push_back({.kind = Kind::road, .roads = Roads(settings.geometry, rule)});
    } else {
      members_.push_back({Kind::mask, {name == "own" ? settings.own_mask : parse_mask(name)}});
    }
  }
}

std::vector<std::uint16_t> Panel::decide(const Images& images, Engine engine) const {
  std::vector<std::uint16_t> slices;
  slices.reserve(members_.size());
  for (const Member& member : members_) {
    slices.push_back(member.kind == Kind::mask ? fill_lattices(images, member.program).slices : 0);
  }
  for (int slice = 0; slice < theta_slices && !members_.empty(); ++slice) {
    const Image& image = images[slice];
    const NeuralState state =
        any_curvature_ ? any_curvature_->settle(image, engine) : NeuralState{};
    for (std::size_t at = 0; at < members_.size(); ++at) {
      if (fires(members_[at], image, state, engine)) slices[at] |= 1 << slice;
    }
  }
  return slices;
}

bool Panel::fires(const Member& member, const Image& image, const NeuralState& state,
                  Engine engine) const {
  switch (member.kind) {
    case Kind::window: return fullest_window(state.on) >= any_curvature_->settings().threshold;
    case Kind::chain: return longest_chain(state.on) >= any_curvature_->settings().threshold;
    case Kind::energy: return tracks_by_energy(state.coupling) >= tracks_;
    case Kind::curvature: return one_curvature_->decide(image, engine).fired;
    case Kind::road: return member.roads->fires(image);
    default: return false;  // the lattices fill all slices at once
  }
}

}  // namespace trigsim
