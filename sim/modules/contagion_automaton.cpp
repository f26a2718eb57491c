#include "sim/modules/contagion_automaton.hpp"

#include <ContagionRtl.h>

#include "sim/modules/rtl_model.hpp"

namespace trigsim {
namespace {

constexpr int side = Calorimeter::side;
constexpr int germ_bits = 8 + 12;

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

struct ContagionAutomaton::Model : RtlModel<ContagionRtl> {};

ContagionAutomaton::ContagionAutomaton() : model_(std::make_unique<Model>()) {}
ContagionAutomaton::~ContagionAutomaton() = default;

Clustering ContagionAutomaton::cluster(const Calorimeter& calorimeter) {
  ContagionRtl& rtl = **model_;
  rtl.shift_i = 1;
  for (int row = 0; row < side; ++row) {
    present_row(rtl, std::span(calorimeter.energy).subspan(row * side, side));
    model_->clock();
  }

  int clocks = 0;
  rtl.shift_i = 0;
  rtl.spread_i = 1;
  for (; rtl.settled_o == 0; ++clocks) model_->clock();
  rtl.spread_i = 0;

  std::vector<int> germs;
  rtl.shift_i = 1;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      if (const int germ = germ_at(rtl, column); germ != 0) germs.push_back(germ);
    }
    model_->clock();
  }
  return {clusters_by_mark(germs), clocks};
}

}  // namespace trigsim
