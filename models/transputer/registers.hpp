#pragma once

#include <array>
#include <cstdint>

#include "models/transputer/real.hpp"

namespace trigsim {

// The registers that translatable instructions use, holding numbers or symbols.
template <class W, class R>
struct RegisterFile {
  W areg{};
  W breg{};
  W creg{};
  W wptr{};
  W priority{};
  std::array<W, 2> front{};  // of the run queues, by priority
  std::array<W, 2> back{};
  W periods_run{};  // timeslice period boundaries that the process has passed

  std::array<R, 3> fp{};  // the FPU's stack, from the top
  std::array<W, 3> fp_is_double{};
  W rounding{};
  W fp_error{};

  bool operator==(const RegisterFile&) const = default;
};

// Calls `visit` with each register of all the files at once.
template <class Visit, class... Files>
void for_each_register(Visit visit, Files&... files) {
  visit(files.areg...);
  visit(files.breg...);
  visit(files.creg...);
  visit(files.wptr...);
  visit(files.priority...);
  for (int priority = 0; priority < 2; ++priority) {
    visit(files.front[priority]...);
    visit(files.back[priority]...);
  }
  visit(files.periods_run...);
  for (int depth = 0; depth < 3; ++depth) {
    visit(files.fp[depth]...);
    visit(files.fp_is_double[depth]...);
  }
  visit(files.rounding...);
  visit(files.fp_error...);
}

using Registers = RegisterFile<Word, Real>;

}  // namespace trigsim
