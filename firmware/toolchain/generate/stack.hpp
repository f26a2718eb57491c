#pragma once

#include "firmware/toolchain/generate/emitter.hpp"
#include "firmware/toolchain/generate/nodes.hpp"

namespace trigsim::toolchain {

// Computes nodes on the three registers, in the order that needs the fewest temporaries.
class Stack {
 public:
  using Ref = const Node*;

  Stack(Emitter& emitter, Nodes& nodes, Workspace& workspace)
      : emitter_(emitter), nodes_(nodes), workspace_(workspace) {}

  // These start from an empty stack. `load` leaves the last of up to three nodes in A.
  void load(std::vector<Ref> nodes);
  void assign(Ref address, Ref value);
  void check(Ref node);
  void jump_if_zero(Ref node, Label target);
  // Where errors stop a process, the flag that another process left must not stop this one.
  void clear_error();

  // These keep what is on the stack, as far as `free` says.
  void push(Ref node, int free = stack_depth);
  void push_all(std::vector<Ref> nodes);
  void store(Ref address);

  // Each of these may compute the node now, into a slot of the current scope.
  Ref spill(Ref node);
  Ref repeatable(Ref node) { return node->is_repeatable() ? node : spill(node); }
  Ref stable(Ref node) { return node->is_stable ? node : spill(node); }
  // Stable, and not behind a chain of links.
  Ref near(Ref node) { return node->is_stable && is_near(node) ? node : spill(node); }
  bool is_near(Ref node) const;

 private:
  void push_constant(std::int32_t value);
  void push_pair(Ref left, Ref right, bool commutes, int free);
  void address(Ref node, isa::Op local, isa::Op remote, int free);

  Emitter& emitter_;
  Nodes& nodes_;
  Workspace& workspace_;
};

}  // namespace trigsim::toolchain
