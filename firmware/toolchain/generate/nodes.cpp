#include "firmware/toolchain/generate/nodes.hpp"

#include <algorithm>

namespace trigsim::toolchain {

using Ref = Nodes::Ref;
using Kind = Node::Kind;

bool is_same(const Node* a, const Node* b) {
  if (a == b) return true;
  if (a == nullptr || b == nullptr || a->kind != b->kind || a->kind > Kind::load) return false;
  return a->value == b->value && a->slot == b->slot && a->label == b->label &&
         is_same(a->left, b->left);
}

Ref Nodes::constant(std::int64_t value) {
  const auto word = static_cast<std::int32_t>(value);
  return &nodes_.emplace_back(
      Node{.is_stable = true, .is_aligned = word % 4 == 0, .value = word, .range = {word, word}});
}

Ref Nodes::slot(Slot& slot, int word) {
  return &nodes_.emplace_back(Node{
      .kind = Kind::slot, .is_stable = true, .is_aligned = true, .value = 4 * word, .slot = &slot});
}

Ref Nodes::label(Label label) {
  return &nodes_.emplace_back(
      Node{.kind = Kind::label, .is_stable = true, .is_aligned = true, .label = label});
}

Ref Nodes::offset(Ref address, std::int64_t bytes) {
  if (bytes == 0) return address;
  if (address->is_constant()) return constant(address->value + bytes);
  Node& node = nodes_.emplace_back(*address);
  if (node.kind > Kind::offset) {
    node.kind = Kind::offset;
    node.value = 0;
    node.slot = nullptr;
    node.left = address;
  }
  node.value = static_cast<std::int32_t>(node.value + bytes);
  node.is_aligned = node.value % 4 == 0 && (node.kind != Kind::offset || node.left->is_aligned);
  return &node;
}

Ref Nodes::element(Ref base, Ref index, Ref stride, int unit) {
  // Constant parts move outwards, where the load or store takes them for nothing.
  if (base->kind == Kind::offset)
    return offset(element(base->left, index, stride, unit), base->value);
  if (stride->is_constant()) {
    const std::int64_t bytes = static_cast<std::int32_t>(std::int64_t{stride->value} * unit);
    if (index->is_constant()) return offset(base, index->value * bytes);
    if (index->applies("adc"_op) && !index->is_check) {
      return offset(element(base, index->left, stride, unit), index->value * bytes);
    }
  }
  const bool doubles = unit == 4 && stride->is(2) && chip_ == Chip::t800;
  const isa::Op op = doubles ? "wsubdb"_op : unit == 4 ? "wsub"_op : "bsub"_op;
  Node& node = operation(op, doubles ? index : product(index, stride), base, {});
  node.commutes = unit == 1;
  node.is_aligned =
      base->is_aligned && (unit == 4 || (stride->is_constant() && stride->is_aligned));
  return &node;
}

Ref Nodes::load(Ref address, Range range) {
  Node& node = operation({}, address, nullptr, range);
  node.kind = Kind::load;
  return &node;
}

Ref Nodes::load_byte(Ref address, Range range) {
  return &operation("lb"_op, address, nullptr, range);
}

Ref Nodes::held(Slot& slot, int word, const Node& like) {
  Node& node = operation({}, this->slot(slot, word), nullptr, like.range);
  node.kind = Kind::load;
  node.is_stable = true;
  node.is_aligned = like.is_aligned;
  node.bound = like.bound;
  return &node;
}

Ref Nodes::code(std::function<void()> emit, Range range) {
  return &nodes_.emplace_back(Node{.kind = Kind::code,
                                   .may_fail = true,
                                   .has_code = true,
                                   .depth = stack_depth,
                                   .range = range,
                                   .emit = &emitters_.emplace_back(std::move(emit))});
}

Node& Nodes::operation(isa::Op op, Ref left, Ref right, Range range) {
  Node& node = nodes_.emplace_back(Node{.kind = Kind::operation,
                                        .op = op,
                                        .may_fail = left->may_fail,
                                        .has_code = left->has_code,
                                        .depth = left->depth,
                                        .left = left,
                                        .right = right,
                                        .range = range.fits_word() ? range : Range{}});
  if (right == nullptr) return node;
  node.may_fail = node.may_fail || right->may_fail;
  node.has_code = node.has_code || right->has_code;
  // The deeper operand goes first; Sethi and Ullman, 1970.
  node.depth = left->depth == right->depth ? std::min(left->depth + 1, stack_depth)
                                           : std::max(left->depth, right->depth);
  return node;
}

}  // namespace trigsim::toolchain
