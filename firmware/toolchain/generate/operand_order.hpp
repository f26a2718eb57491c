#pragma once

#include <cstdint>

namespace trigsim::toolchain {

enum class Pushed : std::uint8_t { in_order, reversed, neither };

// Pushes two operands in whichever order fits `free` registers of a three-register stack.
template <class Ref, class Push>
Pushed push_in_best_order(Ref left, Ref right, int free, Push push) {
  const bool in_order = right->depth < free;
  if (!in_order && left->depth >= free) return Pushed::neither;
  push(in_order ? left : right, free);
  push(in_order ? right : left, free - 1);
  return in_order ? Pushed::in_order : Pushed::reversed;
}

}  // namespace trigsim::toolchain
