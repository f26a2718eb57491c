#pragma once

#include "firmware/toolchain/generate/stack.hpp"

namespace trigsim::toolchain {

// A real that the FPU is yet to compute.
struct Real {
  isa::Op op{};
  bool is_double = false;
  bool truncates = false;
  bool may_fail = false;
  int depth = 1;
  const Node* address = nullptr;  // that `op` reads
  const Real* left = nullptr;
  const Real* right = nullptr;
  std::function<void()> emit;  // instead of `op`; needs both stacks empty
};

// Computes reals on the three registers of the T800's FPU. The integer stack must be empty.
class RealStack {
 public:
  using Ref = const Real*;

  RealStack(Emitter& emitter, Stack& stack, Nodes& nodes, Workspace& workspace)
      : emitter_(emitter), stack_(stack), nodes_(nodes), workspace_(workspace) {}

  Ref zero(bool is_double);
  Ref at(const Node* address, bool is_double);
  Ref from_word(const Node* address, bool is_double, bool truncates);
  Ref resized(Ref operand, bool truncates);
  Ref arithmetic(isa::Op op, Ref left, Ref right);
  Ref code(std::function<void()> emit, bool is_double);

  void load(Ref real);
  void assign(const Node* address, Ref real);
  // Computes both reals before it stores either. The addresses are stable.
  void assign_both(const Node* first_address, Ref first, const Node* second_address, Ref second);
  // The bits, in a slot of the current scope.
  Value spill(Ref real);
  const Node* comparison(isa::Op op, Ref left, Ref right);
  const Node* to_word(Ref real, bool truncates);

 private:
  Ref reading(Real real);
  void clear_error();
  void push(Ref real, int free);
  void push_pair(Ref left, Ref right, bool commutes, int free);

  Emitter& emitter_;
  Stack& stack_;
  Nodes& nodes_;
  Workspace& workspace_;
  std::deque<Real> reals_;
};

}  // namespace trigsim::toolchain
