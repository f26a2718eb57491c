#include "tests/bench/triggers/measurements.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "models/detector/generated_events.hpp"
#include "models/studies/panel.hpp"

namespace trigsim::test {
namespace {

constexpr std::uint64_t seed = 1;

std::unique_ptr<EventStream> single_tracks(const Tracks& tracks) {
  DetectorConfig detector{.hit_efficiency = tracks.hit_efficiency, .cracks = false, .noise = 0};
  detector.geometry.slice_overlap = tracks.slice_overlap;
  const SourceConfig source{{{Source::gun}}, {.pt = tracks.pt, .vertex_z = tracks.vertex_z}};
  return generate_events(source, detector, seed, std::numeric_limits<std::int64_t>::max());
}

void add_fullest_slice(const Images& images, Image& sum) {
  const Image& fullest = *std::ranges::min_element(
      images, {}, [](const Image& image) { return std::ranges::count(image.rows, Image::Row{}); });
  for (int row = 0; row < pad_rows; ++row) {
    std::ranges::transform(sum.rows[row], fullest.rows[row], sum.rows[row].begin(), std::bit_or{});
  }
}

}  // namespace

std::vector<double> efficiencies(const TriggerNames& triggers, const Tracks& tracks, int count) {
  const Panel panel({.triggers = triggers});
  const auto events = single_tracks(tracks);
  std::vector<double> fractions(triggers.size());
  const auto too_steep = [&](const TrueTrack& track) {
    return std::abs(std::tan(track.theta)) * tracks.most_cot_theta < 1;
  };
  Event event;
  for (int tried = 0; tried < count && events->next(event);) {
    if (std::ranges::any_of(event.truth.tracks, too_steep)) continue;
    ++tried;
    const auto slices = panel.decide(event.readout.images);
    for (std::size_t at = 0; at < slices.size(); ++at) fractions[at] += slices[at] != 0 ? 1 : 0;
  }
  for (double& fraction : fractions) fraction /= count;
  return fractions;
}

Fakes count_fakes(const TriggerNames& triggers, double occupancy, int wanted, int most_images) {
  const Panel panel({.triggers = triggers});
  const auto events = generate_events({{{Source::noise}}}, {.cracks = false, .noise = occupancy},
                                      seed, most_images / theta_slices);
  Fakes fakes{.fired = std::vector<std::int64_t>(triggers.size())};
  for (Event event; std::ranges::min(fakes.fired) < wanted && events->next(event);) {
    const auto slices = panel.decide(event.readout.images);
    for (std::size_t at = 0; at < slices.size(); ++at) fakes.fired[at] += std::popcount(slices[at]);
    fakes.images += theta_slices;
  }
  return fakes;
}

EnergyCount count_by_energy(int tracks, double pt, int images) {
  const NeuralTrigger trigger;
  const auto events = single_tracks({.pt = pt});
  double sum = 0;
  double right = 0;
  Event event;
  for (int index = 0; index < images; ++index) {
    Image image;
    for (int track = 0; track < tracks && events->next(event); ++track) {
      add_fullest_slice(event.readout.images, image);
    }
    const double coupling = trigger.settle(image, Engine::fast).coupling;
    sum += coupling;
    right += tracks_by_energy(coupling) == tracks ? 1 : 0;
  }
  return {sum / images / tracks, right / images};
}

double turn_on(int width, double pt) {
  const double diameter = 2 * pt / (0.003 * 1.23);  // cm, in 1.23 T
  const double turn = std::asin(105.208 / diameter) - std::asin(44.472 / diameter);
  return std::clamp(width - turn * phi_columns / full_turn, 0.0, 1.0);
}

double plateau(double hit_efficiency) {
  double ends_in_hit = 1;
  double ends_in_miss = 0;
  for (int row = 0; row < pad_rows; ++row) {
    const double either = ends_in_hit + ends_in_miss;
    ends_in_miss = ends_in_hit * (1 - hit_efficiency);
    ends_in_hit = either * hit_efficiency;
  }
  return ends_in_hit + ends_in_miss;
}

}  // namespace trigsim::test
