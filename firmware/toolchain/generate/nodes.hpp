#pragma once

#include "firmware/toolchain/generate/node.hpp"

namespace trigsim::toolchain {

// Makes nodes, folding constants and choosing instructions by the ranges of the operands.
class Nodes {
 public:
  using Ref = const Node*;

  explicit Nodes(Chip chip) : chip_(chip) {}

  // nodes.cpp: leaves and addresses
  Ref constant(std::int64_t value);
  Ref slot(Slot& slot, int word = 0);
  Ref label(Label label);
  Ref offset(Ref address, std::int64_t bytes);
  // `stride` counts in units of `unit` bytes, which is 1 or 4.
  Ref element(Ref base, Ref index, Ref stride, int unit);
  Ref load(Ref address, Range range = {});
  Ref load_byte(Ref address, Range range);
  // The contents of a slot that is written once, and has what is known of `like`.
  Ref held(Slot& slot, int word = 0, const Node& like = {});
  Ref code(std::function<void()> emit, Range range = {});

  // arithmetic.cpp. These set the error flag on overflow.
  Ref add(Ref a, Ref b);
  Ref subtract(Ref a, Ref b);
  Ref multiply(Ref a, Ref b);
  Ref divide(Ref a, Ref b);
  Ref remainder(Ref a, Ref b);
  // These wrap round.
  Ref sum(Ref a, Ref b);
  Ref difference(Ref a, Ref b);
  Ref product(Ref a, Ref b);
  Ref bit_and(Ref a, Ref b);
  Ref bit_or(Ref a, Ref b);
  Ref bit_xor(Ref a, Ref b);
  Ref shift_left(Ref a, Ref places);
  Ref shift_right(Ref a, Ref places);
  Ref equal(Ref a, Ref b);
  Ref greater(Ref a, Ref b);
  Ref is_zero(Ref a);
  // A node that is zero exactly when `a` is.
  Ref zero_test(Ref a);
  // `a`, with an error unless 0 <= a < limit, or unless it lies in the range of a BYTE or INT16.
  Ref below(Ref a, Ref limit);
  Ref narrowed(Ref a, Range range);
  // The low bits of `a`, as a BYTE or INT16.
  Ref truncated(Ref a, Range range);

 private:
  Node& operation(isa::Op op, Ref left, Ref right, Range range);
  Ref known(const Node& node);
  Ref checked(Node& node, Range exact);
  Ref commutative(Node& node);

  Chip chip_;
  std::deque<Node> nodes_;
  std::deque<std::function<void()>> emitters_;
};

}  // namespace trigsim::toolchain
