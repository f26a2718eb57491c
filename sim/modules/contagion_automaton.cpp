#include "sim/modules/contagion_automaton.hpp"

#include <ContagionRtl.h>

#include "sim/modules/rtl_model.hpp"

namespace trigsim {
namespace {

constexpr int side = Calorimeter::side;
constexpr int germ_bits = 8 + 12;
constexpr Time half_period = 5ns;  // assumed; only the waveform depends on it

void present_row(ContagionRtl& rtl, std::span<const std::uint8_t> energies) {
  std::ranges::fill(rtl.energies_i.m_storage, 0);
  for (int column = 0; column < side; ++column) {
    rtl.energies_i[column / 4] |= std::uint32_t{energies[column]} << 8 * (column % 4);
  }
}

int germ_at(const ContagionRtl& rtl, int column) {
  int germ = 0;
  for (int bit = 0; bit < germ_bits; ++bit) {
    const int at = column * germ_bits + bit;
    germ |= static_cast<int>(rtl.germs_o[at / 32] >> at % 32 & 1) << bit;
  }
  return germ;
}

}  // namespace

struct ContagionAutomaton::Model : RtlModel<ContagionRtl> {
  // The inputs change on the falling edge, and the outputs on the rising one.
  void cycle() {
    const ContagionRtl& rtl = **this;
    clk.set(time, 0);
    controls.report(time);
    energies.set_wide(time, rtl.energies_i.m_storage);
    clock();
    time += half_period;
    clk.set(time, 1);
    controls.report(time);
    germs.set_wide(time, rtl.germs_o.m_storage);
    time += half_period;
  }

  Probe clk, energies, germs;
  RtlProbes controls;
  Time time{};
};

ContagionAutomaton::ContagionAutomaton() : model_(std::make_unique<Model>()) {}
ContagionAutomaton::~ContagionAutomaton() = default;

void ContagionAutomaton::declare(const Scope& scope) {
  const ContagionRtl& rtl = **model_;
  model_->clk = scope.bits("clk");
  model_->controls.add(scope, "shift", 1, rtl.shift_i);
  model_->controls.add(scope, "spread", 1, rtl.spread_i);
  model_->controls.add(scope, "settled", 1, rtl.settled_o);
  model_->energies = scope.bits("energies", side * 8);
  model_->germs = scope.bits("germs", side * germ_bits);
}

Clustering ContagionAutomaton::cluster(const Calorimeter& calorimeter, Time start) {
  model_->time = std::max(model_->time, start);
  ContagionRtl& rtl = **model_;
  rtl.shift_i = 1;
  for (int row = 0; row < side; ++row) {
    present_row(rtl, std::span(calorimeter.energy).subspan(row * side, side));
    model_->cycle();
  }

  int clocks = 0;
  rtl.shift_i = 0;
  rtl.spread_i = 1;
  for (; rtl.settled_o == 0; ++clocks) model_->cycle();
  rtl.spread_i = 0;

  std::vector<int> germs;
  rtl.shift_i = 1;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      if (const int germ = germ_at(rtl, column); germ != 0) germs.push_back(germ);
    }
    model_->cycle();
  }
  return {clusters_by_mark(germs), clocks};
}

}  // namespace trigsim
