#include "models/detector/detector.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "models/detector/sampling.hpp"

namespace trigsim {
namespace {

// The shape of a noise cluster, such as a photon's conversion in the gas might leave. Assumed.
constexpr double cluster_hits = 12;
constexpr double cluster_spread = 4;  // cm, in r and in r-phi
constexpr double cluster_z_spread = 1;

// Below this a particle stays within micrometres of a line along the field.
constexpr double least_pt = 1e-6;

// Calls `visit` for each number below `count` with the given chance. It draws the gaps between
// them, so its cost follows the numbers visited.
template <class Visit>
void for_each_by_chance(int count, double chance, RandomStream& random, Visit visit) {
  if (chance <= 0) return;
  const double mean_gap = -1 / std::log1p(-chance);
  for (int next = 0;; ++next) {
    const double gap = exponential(random, mean_gap);
    if (!(gap < count - next)) return;
    next += static_cast<int>(gap);
    visit(next);
  }
}

template <class Visit>
void for_each_noisy_cell(double chance, RandomStream random, const Digitiser& digitiser,
                         Visit visit) {
  constexpr int pads = pad_rows * phi_columns;
  for_each_by_chance(theta_slices * pads, chance, random, [&](int cell) {
    visit(
        digitiser.hit_in_cell(cell / pads, cell % pads / phi_columns, cell % phi_columns, random));
  });
}

TrueTrack true_track(const Particle& particle) {
  const Vector3& momentum = particle.momentum;
  return {.charge = particle.charge,
          .pt = momentum.transverse(),
          .phi = wrap_angle(std::atan2(momentum.y, momentum.x)),
          .theta = std::atan2(momentum.transverse(), momentum.z)};
}

}  // namespace

struct Detector::Streams {
  RandomStream scattering;
  RandomStream smearing;
  RandomStream efficiency;
};

Detector::Detector(const DetectorConfig& config, std::uint64_t seed)
    : config_(config), seed_(seed), digitiser_(config.geometry) {
  RandomStream dead(seed, "detector.dead_cells");
  for_each_by_chance(pad_rows * phi_columns, config.dead_cells, dead,
                     [&](int pad) { dead_pads_.set(pad / phi_columns, pad % phi_columns); });
  for_each_noisy_cell(config.hot_cells, {seed, "detector.hot_cells"}, digitiser_,
                      [&](const Hit& hit) {
                        if (!is_dead(hit)) hot_hits_.push_back(hit);
                      });
}

void Detector::observe(std::span<const Particle> particles, Event& event) {
  event.dropped = {};
  event.truth.known = true;
  event.truth.tracks.clear();
  deposits_.clear();

  const auto index = static_cast<std::uint64_t>(event.index);
  Streams streams{{seed_, "detector.scattering", index},
                  {seed_, "detector.smearing", index},
                  {seed_, "detector.efficiency", index}};
  for (const Particle& particle : particles) follow(particle, streams, event);
  merge_close_deposits(event.dropped);

  for (const Deposit& deposit : deposits_) {
    const Hit hit = digitiser_.hit_at(deposit.point);
    if (is_dead(hit)) {
      ++event.dropped[Drop::dead_cell];
    } else {
      digitiser_.add(hit, deposit.track);
    }
  }
  add_noise(event.index);
  add_noise_clusters(event.index);
  digitiser_.finish(event);
}

void Detector::follow(const Particle& particle, Streams& streams, Event& event) {
  if (particle.charge == 0) {
    ++event.dropped[Drop::neutral_particle];
    return;
  }
  const Geometry& geometry = config_.geometry;
  crossings_.clear();
  if (particle.momentum.transverse() >= least_pt) {
    cross_pad_rows(scatter_in_wall(particle, geometry, config_.material, streams.scattering),
                   geometry, crossings_);
  }
  if (crossings_.empty()) {
    ++event.dropped[Drop::particle_missed_rows];
    return;
  }
  const auto index = static_cast<int>(event.truth.tracks.size());
  TrueTrack& track = event.truth.tracks.emplace_back(true_track(particle));
  for (const RowPoint& crossing : crossings_) {
    track.rows_crossed |= 1 << crossing.row;
    deposit(crossing, particle.delay, index, streams, event.dropped);
  }
}

void Detector::deposit(RowPoint point, Time delay, int track, Streams& streams,
                       DropCounts& dropped) {
  const Geometry& geometry = config_.geometry;
  const bool seen = streams.efficiency.chance(config_.hit_efficiency);
  const double rphi_error = gaussian(streams.smearing, config_.rphi_resolution);
  const double z_error = gaussian(streams.smearing, config_.z_resolution);
  // The chamber knows only the drift time, so a late particle seems further from its end plate.
  const double depth = std::abs(point.z) - in_seconds(delay) * 1e6 * geometry.drift_speed;
  point.z = std::copysign(depth, point.z) + z_error;

  if (config_.cracks && geometry.in_crack(point.row, point.phi)) {
    ++dropped[Drop::in_crack];
  } else if (!seen) {
    ++dropped[Drop::inefficiency];
  } else if (depth < 0 || depth > geometry.half_length) {
    ++dropped[Drop::out_of_time];
  } else if (std::abs(point.z) > geometry.half_length) {
    ++dropped[Drop::beyond_end_plate];
  } else {
    point.phi = wrap_angle(point.phi + rphi_error / geometry.row_radius[point.row]);
    deposits_.push_back({point, track});
  }
}

// Two close deposits become one, midway between them, which belongs to the first one's track.
void Detector::merge_close_deposits(DropCounts& dropped) {
  const double resolution = config_.two_hit_resolution;
  if (resolution == 0) return;
  std::ranges::sort(deposits_, {}, [](const Deposit& deposit) {
    return std::tie(deposit.point.z, deposit.point.phi, deposit.point.row, deposit.track);
  });

  std::size_t kept = 0;
  const auto absorb = [&](const RowPoint& point) {
    for (std::size_t earlier = kept; earlier-- > 0;) {
      RowPoint& other = deposits_[earlier].point;
      // Merging moves a kept deposit up by less than the resolution, out of the sorted order.
      if (point.z - other.z >= 2 * resolution) break;
      if (other.row != point.row || point.z - other.z >= resolution) continue;
      const double apart = std::remainder(point.phi - other.phi, full_turn);
      if (std::abs(apart) * config_.geometry.row_radius[point.row] >= resolution) continue;
      other = {point.row, wrap_angle(other.phi + apart / 2), (other.z + point.z) / 2};
      return true;
    }
    return false;
  };
  for (const Deposit& deposit : deposits_) {
    if (!absorb(deposit.point)) deposits_[kept++] = deposit;
  }
  dropped[Drop::merged] += std::ssize(deposits_) - kept;
  deposits_.resize(kept);
}

void Detector::add_noise(std::int64_t event_index) {
  for (const Hit& hit : hot_hits_) digitiser_.add(hit);
  for_each_noisy_cell(config_.noise, RandomStream(seed_, "detector.noise", event_index), digitiser_,
                      [&](const Hit& hit) {
                        if (!is_dead(hit)) digitiser_.add(hit);
                      });
}

void Detector::add_noise_clusters(std::int64_t event_index) {
  if (config_.noise_clusters == 0) return;
  const Geometry& geometry = config_.geometry;
  RandomStream random(seed_, "detector.noise_clusters", event_index);
  for (int cluster = poisson(random, config_.noise_clusters); cluster > 0; --cluster) {
    const double radius = random.uniform(geometry.row_radius.front(), geometry.row_radius.back());
    const double phi = random.uniform(0, full_turn);
    const double z = random.uniform(-geometry.half_length, geometry.half_length);
    for (int count = poisson(random, cluster_hits); count > 0; --count) {
      const std::optional<int> row = geometry.row_at(radius + gaussian(random, cluster_spread));
      const double hit_phi = wrap_angle(phi + gaussian(random, cluster_spread) / radius);
      const double hit_z = z + gaussian(random, cluster_z_spread);
      if (!row || std::abs(hit_z) > geometry.half_length) continue;
      const Hit hit = digitiser_.hit_at({*row, hit_phi, hit_z});
      if (!is_dead(hit)) digitiser_.add(hit);
    }
  }
}

}  // namespace trigsim
