#include "sim/modules/contiguity_circuit.hpp"

#include <ContiguityRtl.h>
#include <ContiguityRtl___024root.h>
#include <fmt/core.h>
#include <verilated_syms.h>

#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

#include "sim/modules/rtl_model.hpp"

namespace trigsim {
namespace {

constexpr int nodes = pad_rows * phi_columns;
using Plane = VlWide<nodes / 32>;

// See hw/contiguity/contiguity_switches.sv.
std::uint8_t mask_entry(const Switch& entry) {
  return entry.horizontal << 7 | (entry.rows < 0) << 6 | std::abs(entry.rows) << 4 |
         (entry.columns & 0xF);
}

// One row of an image memory or of a lattice.
class RowProbe {
 public:
  RowProbe(Probe probe, const Plane& plane, int row) : probe_(probe), plane_(&plane), row_(row) {}

  void report(Time time) {
    std::array<std::uint32_t, (phi_columns + 31) / 32> words{};
    for (int column = 0; column < phi_columns; column += 16) {
      const int node = row_ * phi_columns + column;
      words[column / 32] |= (plane_->at(node / 32) >> node % 32 & 0xFFFF) << column % 32;
    }
    if (words != reported_) probe_.set_wide(time, words);
    reported_ = words;
  }

 private:
  Probe probe_;
  const Plane* plane_;
  int row_;
  std::array<std::uint32_t, (phi_columns + 31) / 32> reported_{};
};

}  // namespace

struct ContiguityCircuit::State {
  void watch_rows(const Scope& scope, const Plane& plane, int first_row) {
    for (int row = first_row; row < pad_rows; ++row) {
      if (const Probe probe = scope.bits(fmt::format("row{}", row), phi_columns)) {
        rows.emplace_back(probe, plane, row);
      }
    }
  }

  void drive_hit_lines(std::span<const Hit> hits, bool high) {
    rtl->write_i = 0;
    for (const Hit& hit : hits) {
      if (high) rtl->write_i |= hit.slices;
      for (unsigned slices = hit.slices; slices != 0; slices &= slices - 1) {
        const int line = std::countr_zero(slices) * nodes + hit.row * phi_columns + hit.column;
        VL_ASSIGNBIT_WI(line, rtl->hits_i, high);
      }
    }
  }

  RtlModel<ContiguityRtl> rtl;
  RtlProbes probes;
  std::vector<RowProbe> rows;
};

ContiguityCircuit::ContiguityCircuit(const ContiguityProgram& program, const Scope& scope)
    : state_(std::make_unique<State>()) {
  auto& rtl = state_->rtl;
  rtl->step_budget_i = program.step_budget;
  rtl->mask_write_i = 1;
  for (const Switch& entry : program.mask) {
    rtl->mask_entry_i = mask_entry(entry);
    rtl.clock();
  }
  rtl->mask_write_i = 0;

  state_->probes.add_enum(scope, "state", {"Acquire", "Close", "Fill", "Done"},
                          rtl->rootp->contiguity_processor__DOT__sequencer__DOT__state_q);
  state_->probes.add(scope, "steps", 12, rtl->steps_o);
  for (int slice = 0; slice < theta_slices; ++slice) {
    const VerilatedScope* instance = rtl->contextp()->scopeFind(
        fmt::format("TOP.contiguity_processor.g_slice[{}].slice", slice).c_str());
    const auto plane = [&](const char* name) -> const Plane& {
      return *static_cast<const Plane*>(instance->varFind(name)->datap());
    };
    const Scope slice_scope = scope.child(fmt::format("slice{}", slice));
    state_->watch_rows(slice_scope.child("image"), plane("image_q"), 0);
    state_->watch_rows(slice_scope.child("live"), plane("live_q"), 1);  // row 0 is always live
  }
}

ContiguityCircuit::~ContiguityCircuit() = default;

void ContiguityCircuit::clock(const Inputs& inputs) {
  state_->rtl->start_i = inputs.start;
  state_->rtl->clear_i = inputs.clear;
  state_->drive_hit_lines(inputs.hits, true);
  state_->rtl.clock();
  state_->drive_hit_lines(inputs.hits, false);
}

bool ContiguityCircuit::done() const { return state_->rtl->done_o != 0; }

ContiguityResult ContiguityCircuit::result() const {
  const ContiguityRtl& rtl = *state_->rtl;
  return {rtl.slices_o, rtl.sectors_o, rtl.steps_o, rtl.cut_short_o != 0};
}

bool ContiguityCircuit::traced() const { return !state_->probes.empty() || !state_->rows.empty(); }

void ContiguityCircuit::report(Time time) {
  state_->probes.report(time);
  for (RowProbe& row : state_->rows) row.report(time);
}

}  // namespace trigsim
