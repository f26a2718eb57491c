#include "firmware/toolchain/generate/real_stack.hpp"

#include <algorithm>

#include "firmware/toolchain/generate/operand_order.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = RealStack::Ref;

bool is_in_memory(Ref real) {
  return (real->op == "fpldnlsn"_op || real->op == "fpldnldb"_op) && real->depth == 1;
}

}  // namespace

Ref RealStack::zero(bool is_double) {
  return &reals_.emplace_back(Real{is_double ? "fpldzerodb"_op : "fpldzerosn"_op, is_double});
}

Ref RealStack::reading(Real real) {
  if (real.address->has_code) real.depth = stack_depth;
  return &reals_.emplace_back(std::move(real));
}

Ref RealStack::at(const Node* address, bool is_double) {
  return reading({.op = is_double ? "fpldnldb"_op : "fpldnlsn"_op,
                  .is_double = is_double,
                  .address = address});
}

Ref RealStack::from_word(const Node* address, bool is_double, bool truncates) {
  return reading({.op = is_double ? "fpi32tor64"_op : "fpi32tor32"_op,
                  .is_double = is_double,
                  .truncates = truncates && !is_double,
                  .address = address});
}

Ref RealStack::resized(Ref operand, bool truncates) {
  return &reals_.emplace_back(Real{.op = operand->is_double ? "fpur64tor32"_op : "fpur32tor64"_op,
                                   .is_double = !operand->is_double,
                                   .truncates = truncates && operand->is_double,
                                   .may_fail = true,
                                   .depth = operand->depth,
                                   .left = operand});
}

Ref RealStack::arithmetic(isa::Op op, Ref left, Ref right) {
  Real& real = reals_.emplace_back(Real{.op = op, .is_double = left->is_double, .may_fail = true});
  const bool commutes = op == "fpadd"_op || op == "fpmul"_op;
  if (commutes && !is_in_memory(right)) std::swap(left, right);
  real.left = left;
  real.depth = left->depth == right->depth ? std::min(left->depth + 1, stack_depth)
                                           : std::max(left->depth, right->depth);
  if (!commutes || !is_in_memory(right)) {
    real.right = right;
  } else if (op == "fpadd"_op) {
    real.op = real.is_double ? "fpldnladddb"_op : "fpldnladdsn"_op;
    real.address = right->address;
  } else {
    real.op = real.is_double ? "fpldnlmuldb"_op : "fpldnlmulsn"_op;
    real.address = right->address;
  }
  return &real;
}

Ref RealStack::code(std::function<void()> emit, bool is_double) {
  return &reals_.emplace_back(
      Real{.is_double = is_double, .depth = stack_depth, .emit = std::move(emit)});
}

void RealStack::clear_error() {
  if (emitter_.errors_stop()) emitter_.op("fpuclrerr"_op);
  stack_.clear_error();
}

void RealStack::push(Ref real, int free) {
  if (real->emit) {
    const Workspace::Scope temporaries(workspace_);
    return real->emit();
  }
  if (real->right != nullptr) {
    push_pair(real->left, real->right, real->op == "fpadd"_op || real->op == "fpmul"_op, free);
  } else if (real->left != nullptr) {
    push(real->left, free);
  }
  if (real->address != nullptr) stack_.push(real->address);
  if (real->truncates) emitter_.op("fpurz"_op);
  emitter_.op(real->op);
}

void RealStack::push_pair(Ref left, Ref right, bool commutes, int free) {
  const Pushed pushed =
      push_in_best_order(left, right, free, [this](Ref operand, int room) { push(operand, room); });
  if (pushed == Pushed::reversed && !commutes) emitter_.op("fprev"_op);
  if (pushed == Pushed::neither) {
    const Workspace::Scope temporary(workspace_);
    push_pair(left, at(spill(right).low->left, right->is_double), commutes, free);
  }
}

void RealStack::load(Ref real) {
  clear_error();
  push(real, stack_depth);
  if (real->may_fail) emitter_.checked("fpchkerr"_op);
}

void RealStack::assign(const Node* address, Ref real) {
  const Workspace::Scope temporary(workspace_);
  if (address->has_code) address = stack_.spill(address);
  if (address->kind == Node::Kind::slot) {
    load(real);
    stack_.push(address);
  } else {
    // The check waits for the FPU, so the address is worked out first, meanwhile.
    clear_error();
    push(real, stack_depth);
    stack_.push(address);
    if (real->may_fail) emitter_.checked("fpchkerr"_op);
  }
  emitter_.op(real->is_double ? "fpstnldb"_op : "fpstnlsn"_op);
}

void RealStack::assign_both(const Node* first_address, Ref first, const Node* second_address,
                            Ref second) {
  if (second->depth > first->depth)
    return assign_both(second_address, second, first_address, first);
  clear_error();
  push_pair(first, second, false, stack_depth);
  emitter_.checked("fpchkerr"_op);
  for (const auto& [address, real] : {std::pair(second_address, second), {first_address, first}}) {
    stack_.push(address);
    emitter_.op(real->is_double ? "fpstnldb"_op : "fpstnlsn"_op);
  }
}

Value RealStack::spill(Ref real) {
  Slot& slot = workspace_.allocate(emitter_.frame(), real->is_double ? 2 : 1);
  assign(nodes_.slot(slot), real);
  return {nodes_.held(slot), real->is_double ? nodes_.held(slot, 1) : nullptr};
}

const Node* RealStack::comparison(isa::Op op, Ref left, Ref right) {
  const auto compare = [=, this] {
    clear_error();
    push_pair(left, right, op == "fpeq"_op, stack_depth);
    emitter_.op(op);
    emitter_.checked("fpchkerr"_op);
  };
  return nodes_.code(compare, {0, 1});
}

const Node* RealStack::to_word(Ref real, bool truncates) {
  clear_error();
  push(real, stack_depth);
  if (truncates) emitter_.op("fpurz"_op);
  emitter_.op("fprtoi32"_op);
  Slot& slot = workspace_.allocate(emitter_.frame(), 1);
  stack_.push(nodes_.slot(slot));
  emitter_.checked("fpchkerr"_op);
  emitter_.op("fpstnli32"_op);
  return nodes_.held(slot);
}

}  // namespace trigsim::toolchain
