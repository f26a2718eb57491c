#include "firmware/toolchain/generate/stack.hpp"

#include "firmware/toolchain/generate/operand_order.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = Stack::Ref;
using Kind = Node::Kind;

// Shorter as `mint` and an offset than as eight bytes of `ldc`.
bool is_low_address(std::int32_t value) { return Word(value) - min_int < 1 << 20; }

}  // namespace

void Stack::clear_error() {
  if (emitter_.errors_stop()) emitter_.op("testerr"_op);
}

void Stack::load(std::vector<Ref> nodes) {
  clear_error();
  push_all(std::move(nodes));
}

void Stack::push_all(std::vector<Ref> nodes) {
  if (nodes.size() == 1) push(nodes[0]);
  if (nodes.size() == 2) push_pair(nodes[0], nodes[1], false, stack_depth);
  if (nodes.size() != 3) return;

  const Workspace::Scope temporaries(workspace_);
  auto [c, b, a] = std::array{nodes[0], nodes[1], nodes[2]};
  if (a->depth == stack_depth || (a->depth > 1 && b->depth > 1)) a = spill(a);
  if (a->depth > 1) {
    push(c);
    push_pair(b, a, false, 2);
  } else {
    push_pair(c, b, false, stack_depth);
    push(a, 1);
  }
}

void Stack::push_pair(Ref left, Ref right, bool commutes, int free) {
  const Pushed pushed =
      push_in_best_order(left, right, free, [this](Ref operand, int room) { push(operand, room); });
  if (pushed == Pushed::reversed && !commutes) emitter_.op("rev"_op);
  if (pushed == Pushed::neither) {
    const Workspace::Scope temporary(workspace_);
    push_pair(left, spill(right), commutes, free);
  }
}

void Stack::push(Ref node, int free) {
  switch (node->kind) {
    case Kind::constant: return push_constant(node->value);
    case Kind::load: return address(node->left, "ldl"_op, "ldnl"_op, free);
    case Kind::code: {
      const Workspace::Scope temporaries(workspace_);
      return (*node->emit)();
    }
    case Kind::operation:
      if (node->right == nullptr) {
        push(node->left, free);
      } else {
        push_pair(node->left, node->right, node->commutes, free);
      }
      return node->is_check ? emitter_.checked(node->op, node->value)
                            : emitter_.op(node->op, node->value);
    default: return address(node, "ldlp"_op, "ldnlp"_op, free);
  }
}

void Stack::push_constant(std::int32_t value) {
  if (!is_low_address(value) && value != INT32_MAX) return emitter_.op("ldc"_op, value);
  emitter_.op("mint"_op);
  const auto bytes = static_cast<std::int32_t>(Word(value) - min_int);
  if (value == INT32_MAX) return emitter_.op("not"_op);
  if (bytes != 0)
    emitter_.op(bytes % 4 == 0 ? "ldnlp"_op : "adc"_op, bytes % 4 == 0 ? bytes / 4 : bytes);
}

// Applies one of ldl, ldlp and stl to an address, or its non-local form.
void Stack::address(Ref node, isa::Op local, isa::Op remote, int free) {
  const bool is_absolute = node->is_constant() && is_low_address(node->value);
  const bool has_offset = is_absolute || (node->kind >= Kind::slot && node->kind <= Kind::offset);
  const std::int32_t bytes = !has_offset ? 0 : is_absolute ? node->value - INT32_MIN : node->value;
  if (bytes % 4 != 0) {
    const bool is_general = node->kind == Kind::offset;
    push(is_general ? node->left : nodes_.offset(node, -(bytes % 4)), free);
    emitter_.op("adc"_op, is_general ? bytes : bytes % 4);
    if (remote != "ldnlp"_op) emitter_.op(remote, 0);
  } else if (node->kind == Kind::slot) {
    emitter_.access(local, remote, *node->slot, bytes / 4);
  } else if (node->kind == Kind::label) {
    emitter_.op("mint"_op);
    emitter_.emit({Item::Form::word_offset, remote, bytes / 4, node->label});
  } else {
    push(is_absolute ? nodes_.constant(INT32_MIN) : has_offset ? node->left : node, free);
    if (remote != "ldnlp"_op || bytes != 0) emitter_.op(remote, bytes / 4);
  }
}

void Stack::store(Ref address) { this->address(address, "stl"_op, "stnl"_op, stack_depth - 1); }

void Stack::assign(Ref address, Ref value) {
  if (address->depth < stack_depth) {
    load({value});
    return store(address);
  }
  const bool has_words = address->kind == Kind::offset && address->value % 4 == 0;
  load({value, has_words ? address->left : address});
  emitter_.op("stnl"_op, has_words ? address->value / 4 : 0);
}

void Stack::check(Ref node) {
  if (node->may_fail) load({node});
}

void Stack::jump_if_zero(Ref node, Label target) {
  node = nodes_.zero_test(node);
  if (node->is(0)) emitter_.jump(target);
  if (node->is_constant()) return;
  load({node});
  emitter_.relative("cj"_op, target);
}

Ref Stack::spill(Ref node) {
  Slot& slot = workspace_.allocate(emitter_.frame(), 1);
  assign(nodes_.slot(slot), node);
  return nodes_.held(slot, 0, *node);
}

bool Stack::is_near(Ref node) const {
  if (node->kind == Kind::slot) return node->slot->frame->head == emitter_.frame().head;
  return node->left == nullptr || is_near(node->left);
}

}  // namespace trigsim::toolchain
