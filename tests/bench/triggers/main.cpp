// Efficiencies and fake rates of every trigger. They are held against the closed forms, and against
// the figures of the prototype on which the design was chosen. Exits with 1 if any is off.

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <functional>
#include <set>

#include "tests/bench/triggers/measurements.hpp"

namespace trigsim::test {
namespace {

constexpr int tracks_a_point = 20'000;
constexpr int fakes_wanted = 100;
constexpr int most_images = 4'000'000;
constexpr int images_for_a_limit = 300'000;

class Checks {
 public:
  void efficiency(const std::string& what, double measured, double expected) {
    check(
        fmt::format("{:<46} {:6.2f} %   expected {:6.2f} %", what, 100 * measured, 100 * expected),
        std::abs(measured - expected) <= 0.02);
  }

  void fakes(const TriggerNames& triggers, double occupancy, const std::vector<double>& expected,
             int wanted = fakes_wanted) {
    const Fakes fakes = count_fakes(triggers, occupancy, wanted, most_images);
    for (std::size_t at = 0; at < triggers.size(); ++at) {
      const double ratio = fakes.rate(at) / expected[at];
      check(fmt::format("{:<46} {:8.2e}   expected {:8.2e}   {} in {} images",
                        fmt::format("{} fakes at {:g} % occupancy", triggers[at], 100 * occupancy),
                        fakes.rate(at), expected[at], fakes.fired[at], fakes.images),
            fakes.fired[at] >= fakes_wanted && ratio <= 1.5 && ratio >= 1 / 1.5);
    }
  }

  void check(const std::string& line, bool holds) {
    fmt::print("{}{}\n", line, holds ? "" : "   MISSED");
    missed_ += holds ? 0 : 1;
  }

  int missed() const { return missed_; }

 private:
  int missed_ = 0;
};

const TriggerNames vertical_masks{"w2", "w3", "w4"};

void check_turn_on(Checks& checks) {
  for (const double pt : {0.7, 0.75, 0.8, 0.9, 1.04, 1.2, 1.4, 1.72, 2.0, 2.4, 3.0}) {
    const auto measured = efficiencies(vertical_masks, {.pt = pt}, tracks_a_point);
    for (int at = 0; at < 3; ++at) {
      checks.efficiency(fmt::format("{} at {} GeV/c", vertical_masks[at], pt), measured[at],
                        turn_on(at + 2, pt));
    }
  }
  // Its 50 % point is known to two digits only, on a steep slope.
  const double below = efficiencies({"w2h"}, {.pt = 0.245}, tracks_a_point)[0];
  const double above = efficiencies({"w2h"}, {.pt = 0.255}, tracks_a_point)[0];
  checks.check(fmt::format("w2h at 0.245 and 0.255 GeV/c: {:.1f} and {:.1f} %, expected about 50 %",
                           100 * below, 100 * above),
               below <= 0.52 && above >= 0.48);
}

void check_plateaus(Checks& checks) {
  for (const double hits : {0.98, 0.95, 0.9}) {
    const auto measured =
        efficiencies(vertical_masks, {.pt = 20, .hit_efficiency = hits}, tracks_a_point);
    for (int at = 0; at < 3; ++at) {
      checks.efficiency(fmt::format("{} plateau, {:g} % hits", vertical_masks[at], 100 * hits),
                        measured[at], plateau(hits));
    }
  }
}

// Central tracks: steeper ones from far along the beam also leave the outermost slice.
void check_vertex(Checks& checks) {
  struct Point {
    double z, without_overlap, with_overlap;
  };
  for (const auto& [z, without, with] : {Point{0, 0.99, 1},
                                         {1, 0.94, 1},
                                         {5, 0.74, 1},
                                         {10, 0.47, 0.96},
                                         {20, 0, 0.42},
                                         {30, 0, 0}}) {
    for (const double overlap : {0.0, 0.25}) {
      const Tracks tracks{.pt = 20, .vertex_z = z, .slice_overlap = overlap, .most_cot_theta = 1};
      checks.efficiency(fmt::format("w2 from z = {} cm, slices overlap by {}", z, overlap),
                        efficiencies({"w2"}, tracks, tracks_a_point)[0],
                        overlap > 0 ? with : without);
    }
  }
}

void check_mask_fakes(Checks& checks) {
  // Masks are cheap, so their rates are measured to a few per cent.
  checks.fakes({"w3", "w4", "w2h", "slant"}, 0.05, {3e-4, 2e-3, 1.5e-4, 1.2e-4}, 400);
  // The roads miss their figure: docs/studies.md says why it is in doubt.
  checks.fakes({"w2h", "road"}, 0.07, {2.1e-3, 4e-4});
  checks.fakes({"w2", "w3", "w4", "w2h", "slant", "road"}, 0.1,
               {0.0025, 0.05, 0.25, 0.037, 0.021, 0.008}, 400);
}

void check_neural(Checks& checks) {
  const TriggerNames triggers{"w2h", "window", "chain", "road"};
  const std::vector expected{0.875, 0.979, 0.976, 0.982};
  const auto measured = efficiencies(triggers, {.hit_efficiency = 0.9}, tracks_a_point);
  for (std::size_t at = 0; at < triggers.size(); ++at) {
    checks.efficiency(triggers[at] + " at 1 GeV/c, 90 % hits", measured[at], expected[at]);
  }
  checks.check("both neural rules reach 97 %", measured[1] >= 0.97 && measured[2] >= 0.97);
  // Within a factor of 1.5 of these is also below the 3e-3 that the trigger must meet.
  checks.fakes({"window", "chain"}, 0.07, {1.8e-3, 1e-3});
  checks.fakes({"window", "chain"}, 0.1, {0.053, 0.016});
}

void print_challengers() {
  const TriggerNames triggers{"road", "narrow_road", "curvature"};
  fmt::print("{:<36} {:>12} {:>12} {:>12}\n", "", triggers[0], triggers[1], triggers[2]);
  for (const double pt : {0.3, 0.5, 1.0, 2.0, 10.0}) {
    const auto found = efficiencies(triggers, {.pt = pt, .hit_efficiency = 0.9}, tracks_a_point);
    fmt::print("{:<36} {:12.2f} {:12.2f} {:12.2f}\n", fmt::format("% at {} GeV/c, 90 % hits", pt),
               100 * found[0], 100 * found[1], 100 * found[2]);
  }
  for (const double occupancy : {0.07, 0.1}) {
    const Fakes fakes = count_fakes(triggers, occupancy, fakes_wanted, images_for_a_limit);
    fmt::print("{:<36} {:12} {:12} {:12}\n",
               fmt::format("fakes in {} images at {:g} %", fakes.images, 100 * occupancy),
               fakes.fired[0], fakes.fired[1], fakes.fired[2]);
  }
}

void print_energy() {
  for (const double pt : {0.5, 1.0, 2.0, 10.0}) {
    fmt::print("{} GeV/c: coupling {:.1f} a track; counted right with", pt,
               count_by_energy(1, pt, 1000).mean);
    for (const int tracks : {1, 2, 3, 5}) {
      fmt::print("  {}: {:.1f} %", tracks, 100 * count_by_energy(tracks, pt, 1000).right);
    }
    fmt::print("\n");
  }
}

}  // namespace
}  // namespace trigsim::test

// Runs the named parts, or all of them.
int main(int count, char** arguments) {
  using namespace trigsim::test;
  const std::set<std::string> named(arguments + 1, arguments + count);
  Checks checks;
  const std::pair<std::string, std::function<void(Checks&)>> parts[]{
      {"turn-on", check_turn_on},
      {"plateaus", check_plateaus},
      {"vertex", check_vertex},
      {"fakes", check_mask_fakes},
      {"neural", check_neural},
      {"challengers", [](Checks&) { print_challengers(); }},
      {"energy", [](Checks&) { print_energy(); }}};
  std::size_t ran = 0;
  for (const auto& [name, run] : parts) {
    if (!named.empty() && !named.contains(name)) continue;
    fmt::print("-- {}\n", name);
    run(checks);
    std::fflush(stdout);
    ++ran;
  }
  checks.check("every part that was asked for has run", ran >= named.size());
  return checks.missed() == 0 ? 0 : 1;
}
