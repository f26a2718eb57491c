#include "models/detector/z_decay.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "models/detector/sampling.hpp"

namespace trigsim {
namespace {

// Masses in GeV/c^2, and other properties of particles.
constexpr double z_mass = 91.19;
constexpr double tau_mass = 1.777;
constexpr double a1_mass = 1.23;
constexpr double rho_mass = 0.775;
constexpr double neutral_pion_mass = 0.135;
constexpr double short_kaon_flight = 2.68;  // c tau, cm
constexpr double short_kaon_to_charged = 0.69;
constexpr double lepton_pair_share = 0.042;  // of the visible decays, for each kind of lepton
constexpr double three_prong_share = 0.15;

// The toy's own parameters. They give the multiplicity and the crowding of a full generator's jets.
constexpr double three_jet_share = 0.5;
constexpr double least_jet_separation = 0.01;  // a pair's mass squared, over the Z's
constexpr double quark_softness = 2.9;         // a hadron takes a share z with density (1 - z)^this
constexpr double gluon_softness = 3.8;
constexpr double hadron_kick = 0.37;  // GeV/c across the jet, in each direction
constexpr double conversion_chance = 0.05;
constexpr Vector3 beam_spot{0.015, 0.001, 0.7};

enum class Fate { track, two_photons, short_kaon, unseen };

struct Species {
  double share;
  double mass;
  Fate fate;
};

constexpr std::array<Species, 6> hadrons{{{0.50, pion_mass, Fate::track},
                                          {0.07, kaon_mass, Fate::track},
                                          {0.03, proton_mass, Fate::track},
                                          {0.30, neutral_pion_mass, Fate::two_photons},
                                          {0.035, kaon_mass, Fate::short_kaon},
                                          {0.065, kaon_mass, Fate::unseen}}};

struct Body {
  double mass;
  Vector3 momentum;

  double energy() const { return std::sqrt(mass * mass + momentum.dot(momentum)); }

  // From the rest frame of `frame` to the laboratory.
  Body boosted(const Body& frame) const {
    const double push = frame.momentum.dot(momentum) / (frame.energy() + frame.mass) + energy();
    return {mass, momentum + frame.momentum * (push / frame.mass)};
  }
};

class ZDecay {
 public:
  ZDecay(const Geometry& geometry, RandomStream& random, std::vector<Particle>& particles)
      : geometry_(geometry),
        random_(random),
        particles_(particles),
        vertex_{gaussian(random, beam_spot.x), gaussian(random, beam_spot.y),
                gaussian(random, beam_spot.z)} {}

  void generate() {
    const Vector3 axis = decay_axis();
    const double channel = random_.uniform() / lepton_pair_share;
    if (channel < 3) {
      for (const int charge : {1, -1}) {
        const Vector3 momentum = axis * (charge * z_mass / 2);
        if (channel < 2) {
          add_track(charge, {channel < 1 ? electron_mass : muon_mass, momentum}, vertex_);
        } else {
          add_tau(charge, {tau_mass, momentum});
        }
      }
    } else if (random_.chance(three_jet_share)) {
      add_three_jets(axis);
    } else {
      add_jet(axis * (z_mass / 2), quark_softness);
      add_jet(axis * (-z_mass / 2), quark_softness);
    }
  }

 private:
  // Distributed as 1 + cos^2 theta.
  Vector3 decay_axis() {
    for (;;) {
      const double cosine = random_.uniform(-1, 1);
      if (random_.chance((1 + cosine * cosine) / 2)) return direction_at(random_, cosine);
    }
  }

  // The quarks' shares of the beam energy, x1 and x2, follow first-order QCD:
  // (x1^2 + x2^2) / ((1 - x1)(1 - x2)).
  void add_three_jets(const Vector3& axis) {
    double x1 = 0;
    double x2 = 0;
    do {
      x1 = 1 - std::pow(least_jet_separation, random_.uniform());
      x2 = 1 - std::pow(least_jet_separation, random_.uniform());
    } while (x1 + x2 - 1 < least_jet_separation || !random_.chance((x1 * x1 + x2 * x2) / 2));

    const double cosine = 1 - 2 * (x1 + x2 - 1) / (x1 * x2);
    const Vector3 across = sideways(random_, axis, 1).unit() * std::sqrt(1 - cosine * cosine);
    const Vector3 quark = axis * (x1 * z_mass / 2);
    const Vector3 antiquark = (axis * cosine + across) * (x2 * z_mass / 2);
    add_jet(quark, quark_softness);
    add_jet(antiquark, quark_softness);
    add_jet((quark + antiquark) * -1, gluon_softness);
  }

  // Independent fragmentation: hadron after hadron takes a share of what is left of the parton's
  // E + p. Those that would fly backwards belong to no jet.
  void add_jet(const Vector3& parton, double softness) {
    const Vector3 axis = parton.unit();
    int charge = either_sign(random_);
    for (double left = 2 * parton.length(); left > pion_mass;) {
      const double taken = left * (1 - std::pow(random_.uniform(), 1 / (1 + softness)));
      left -= taken;
      const Species& species = choose_hadron();
      const Vector3 kick = sideways(random_, axis, hadron_kick);
      const double along = (taken - (species.mass * species.mass + kick.dot(kick)) / taken) / 2;
      if (along < 0) continue;

      const Body hadron{species.mass, axis * along + kick};
      switch (species.fate) {
        case Fate::track: add_track(std::exchange(charge, -charge), hadron, vertex_); break;
        case Fate::two_photons: add_neutral_pion(hadron); break;
        case Fate::short_kaon: add_short_kaon(hadron); break;
        case Fate::unseen: break;
      }
    }
  }

  const Species& choose_hadron() {
    double draw = random_.uniform();
    for (const Species& species : hadrons) {
      draw -= species.share;
      if (draw < 0) return species;
    }
    return hadrons.back();
  }

  // One prong through a rho, or three through an a1.
  void add_tau(int charge, const Body& tau) {
    if (random_.chance(three_prong_share)) {
      const auto [rho, pion] = decay(decay(tau, a1_mass, 0).first, rho_mass, pion_mass);
      add_track(charge, pion, vertex_);
      add_pion_pair(rho, vertex_);
    } else {
      const auto [pion, neutral] =
          decay(decay(tau, rho_mass, 0).first, pion_mass, neutral_pion_mass);
      add_track(charge, pion, vertex_);
      add_neutral_pion(neutral);
    }
  }

  void add_short_kaon(const Body& kaon) {
    if (!random_.chance(short_kaon_to_charged)) return;
    const double proper_flight = exponential(random_, short_kaon_flight);
    add_pion_pair(kaon, vertex_ + kaon.momentum * (proper_flight / kaon.mass));
  }

  void add_pion_pair(const Body& parent, const Vector3& vertex) {
    const auto [positive, negative] = decay(parent, pion_mass, pion_mass);
    add_track(1, positive, vertex);
    add_track(-1, negative, vertex);
  }

  void add_neutral_pion(const Body& pion) {
    const auto [first, second] = decay(pion, 0, 0);
    add_photon(first.momentum);
    add_photon(second.momentum);
  }

  // It may convert anywhere between the beam pipe and the gas.
  void add_photon(const Vector3& momentum) {
    if (!random_.chance(conversion_chance)) return;
    const double radius = geometry_.inner_wall() * random_.uniform(0.2, 1);
    const Vector3 vertex = vertex_ + momentum * (radius / momentum.transverse());
    const double share = random_.uniform();
    add_track(1, {electron_mass, momentum * share}, vertex);
    add_track(-1, {electron_mass, momentum * (1 - share)}, vertex);
  }

  // Isotropic in the parent's rest frame.
  std::pair<Body, Body> decay(const Body& parent, double first_mass, double second_mass) {
    const double first_energy =
        (parent.mass * parent.mass + first_mass * first_mass - second_mass * second_mass) /
        (2 * parent.mass);
    const Vector3 momentum =
        any_direction(random_) * std::sqrt(first_energy * first_energy - first_mass * first_mass);
    return {Body{first_mass, momentum}.boosted(parent),
            Body{second_mass, momentum * -1}.boosted(parent)};
  }

  void add_track(int charge, const Body& body, const Vector3& vertex) {
    particles_.push_back(
        {.charge = charge, .mass = body.mass, .momentum = body.momentum, .vertex = vertex});
  }

  const Geometry& geometry_;
  RandomStream& random_;
  std::vector<Particle>& particles_;
  Vector3 vertex_;
};

}  // namespace

void add_z_decay(const Geometry& geometry, RandomStream& random, std::vector<Particle>& particles) {
  ZDecay(geometry, random, particles).generate();
}

}  // namespace trigsim
