#include <algorithm>
#include <bit>

#include "firmware/toolchain/generate/nodes.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = Nodes::Ref;

constexpr Range truth{0, 1};

Range sum_range(Range a, Range b) { return {a.low + b.low, a.high + b.high}; }
Range difference_range(Range a, Range b) { return {a.low - b.high, a.high - b.low}; }

Range product_range(Range a, Range b) {
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

Range bits_range(Range a, Range b) {
  if (!a.is_natural() || !b.is_natural()) return {};
  return {0, static_cast<std::int64_t>(
                 std::bit_ceil(static_cast<std::uint64_t>(std::max(a.high, b.high)) + 1)) -
                 1};
}

bool is_power_of_two(Ref a) {
  return a->is_constant() && a->value > 0 && std::has_single_bit(Word(a->value));
}

// `prod` takes a cycle for each bit of A.
std::int64_t cost_in_a(Ref a) {
  return a->range.is_natural() ? a->range.high : a->is_constant() ? INT64_MAX : UINT32_MAX;
}

bool are_constant(Ref a, Ref b) { return a->is_constant() && b->is_constant(); }

}  // namespace

Ref Nodes::known(const Node& node) {
  return node.range.low == node.range.high && !node.may_fail ? constant(node.range.low) : &node;
}

Ref Nodes::commutative(Node& node) {
  node.commutes = true;
  return known(node);
}

// `exact` is the range of the result if it were never to overflow.
Ref Nodes::checked(Node& node, Range exact) {
  if (!exact.fits_word()) node.is_check = node.may_fail = true;
  const Range possible{std::max(exact.low, Range{}.low), std::min(exact.high, Range{}.high)};
  node.range = possible.low <= possible.high ? possible : Range{};
  return known(node);
}

Ref Nodes::add(Ref a, Ref b) {
  if (a->is_constant()) std::swap(a, b);
  if (b->is(0)) return a;
  Node& node =
      operation(b->is_constant() ? "adc"_op : "add"_op, a, b->is_constant() ? nullptr : b, {});
  node.commutes = true;
  if (b->is_constant()) node.value = b->value;
  if (b->range.high <= 0) node.bound = a->bound;
  return checked(node, sum_range(a->range, b->range));
}

Ref Nodes::subtract(Ref a, Ref b) {
  if (b->is_constant() && !b->is(INT32_MIN)) return add(a, constant(-b->value));
  return checked(operation("sub"_op, a, b, {}), difference_range(a->range, b->range));
}

Ref Nodes::multiply(Ref a, Ref b) {
  const Range exact = product_range(a->range, b->range);
  if (exact.fits_word()) return product(a, b);
  Node& node = operation("mul"_op, a, b, {});
  node.commutes = true;
  return checked(node, exact);
}

Ref Nodes::divide(Ref a, Ref b) {
  if (a->range.is_natural() && is_power_of_two(b))
    return shift_right(a, constant(std::countr_zero(Word(b->value))));
  if (b->range.low <= 0) return checked(operation("div"_op, a, b, {}), {INT64_MIN, INT64_MAX});
  const Range by_least{a->range.low / b->range.low, a->range.high / b->range.low};
  return known(operation("div"_op, a, b,
                         {std::min(by_least.low, a->range.low / b->range.high),
                          std::max(by_least.high, a->range.high / b->range.high)}));
}

Ref Nodes::remainder(Ref a, Ref b) {
  if (a->range.is_natural() && is_power_of_two(b)) return bit_and(a, constant(b->value - 1));
  if (b->range.low <= 0) return checked(operation("rem"_op, a, b, {}), {INT64_MIN, INT64_MAX});
  const std::int64_t most = b->range.high - 1;
  return known(operation("rem"_op, a, b, {a->range.is_natural() ? 0 : -most, most}));
}

Ref Nodes::sum(Ref a, Ref b) {
  if (are_constant(a, b)) return constant(std::int64_t{a->value} + b->value);
  if (sum_range(a->range, b->range).fits_word()) return add(a, b);
  // `bsub` adds as `sum` does, and needs no prefix.
  return commutative(operation("bsub"_op, a, b, {}));
}

Ref Nodes::difference(Ref a, Ref b) {
  if (are_constant(a, b)) return constant(std::int64_t{a->value} - b->value);
  if (difference_range(a->range, b->range).fits_word()) return subtract(a, b);
  return &operation("diff"_op, a, b, {});
}

Ref Nodes::product(Ref a, Ref b) {
  if (are_constant(a, b)) return constant(std::int64_t{a->value} * b->value);
  if (is_power_of_two(a)) std::swap(a, b);
  if (is_power_of_two(b)) return shift_left(a, constant(std::countr_zero(Word(b->value))));
  if (cost_in_a(a) < cost_in_a(b)) std::swap(a, b);
  return known(operation("prod"_op, a, b, product_range(a->range, b->range)));
}

Ref Nodes::bit_and(Ref a, Ref b) {
  if (are_constant(a, b)) return constant(a->value & b->value);
  if (a->is_constant()) std::swap(a, b);
  const bool is_mask = b->is_constant() && b->value > 0 && std::has_single_bit(Word(b->value) + 1);
  if (b->is(-1) || (is_mask && a->range.within({0, b->value}))) return a;
  Range range;
  for (const Ref operand : {a, b}) {
    if (operand->range.is_natural()) range = {0, std::min(range.high, operand->range.high)};
  }
  return commutative(operation("and"_op, a, b, range));
}

Ref Nodes::bit_or(Ref a, Ref b) {
  if (are_constant(a, b)) return constant(a->value | b->value);
  if (a->is(0) || b->is(0)) return a->is(0) ? b : a;
  return commutative(operation("or"_op, a, b, bits_range(a->range, b->range)));
}

Ref Nodes::bit_xor(Ref a, Ref b) {
  if (are_constant(a, b)) return constant(a->value ^ b->value);
  if (a->is(0) || b->is(0)) return a->is(0) ? b : a;
  if (b->is(-1)) return &operation("not"_op, a, nullptr, {~a->range.high, ~a->range.low});
  return commutative(operation("xor"_op, a, b, bits_range(a->range, b->range)));
}

Ref Nodes::shift_left(Ref a, Ref places) {
  if (places->is(0)) return a;
  const bool is_bounded = places->range.within({0, 31});
  if (is_bounded && are_constant(a, places)) return constant(a->value << places->value);
  const Range factor{std::int64_t{1} << (places->range.low & 31),
                     std::int64_t{1} << (places->range.high & 31)};
  return known(
      operation("shl"_op, a, places, is_bounded ? product_range(a->range, factor) : Range{}));
}

Ref Nodes::shift_right(Ref a, Ref places) {
  if (places->is(0)) return a;
  if (!places->range.within({0, 32})) return &operation("shr"_op, a, places, {});
  const bool keeps_order = a->range.is_natural() || a->is_constant();
  const Range bits =
      keeps_order ? Range{Word(a->range.low), Word(a->range.high)} : Range{0, UINT32_MAX};
  return known(operation("shr"_op, a, places,
                         {bits.low >> places->range.high, bits.high >> places->range.low}));
}

Ref Nodes::equal(Ref a, Ref b) {
  if (a->is_constant()) std::swap(a, b);
  if (!b->is_constant()) return is_zero(commutative(operation("diff"_op, a, b, {})));
  if (b->is(0)) return is_zero(a);
  if (b->is(1) && a->range.within(truth)) return a;
  if (b->is(INT32_MIN) && !a->is_constant())
    return is_zero(commutative(operation("diff"_op, a, b, {})));
  Node& node = operation("eqc"_op, a, nullptr, {a->is(b->value), b->range.within(a->range)});
  node.value = b->value;
  return known(node);
}

Ref Nodes::greater(Ref a, Ref b) {
  return known(
      operation("gt"_op, a, b, {a->range.low > b->range.high, a->range.high > b->range.low}));
}

Ref Nodes::is_zero(Ref a) {
  if (a->applies("eqc"_op) && a->value == 0 && a->left->range.within(truth)) return a->left;
  if (a->applies("gt"_op)) {
    if (a->right->is_constant() && !a->right->is(INT32_MAX))
      return greater(constant(a->right->value + 1), a->left);
    if (a->left->is_constant() && !a->left->is(INT32_MIN))
      return greater(a->right, constant(a->left->value - 1));
  }
  return known(operation("eqc"_op, a, nullptr, {a->is(0), Range{0, 0}.within(a->range)}));
}

Ref Nodes::zero_test(Ref a) {
  if (!a->applies("eqc"_op) || a->value != 0 || !a->left->applies("eqc"_op)) return a;
  return zero_test(difference(a->left->left, constant(a->left->value)));
}

Ref Nodes::below(Ref a, Ref limit) {
  const bool is_less =
      a->range.high < limit->range.low || (a->bound != nullptr && is_same(a->bound, limit));
  if (a->range.is_natural() && (is_less || limit->is(INT32_MIN))) return a;
  // `csub0` compares without sign, so the lowest word is the highest limit.
  const std::int64_t most =
      limit->range.is_natural() ? std::min(limit->range.high - 1, a->range.high) : a->range.high;
  Node& node = operation("csub0"_op, a, limit, {0, std::max<std::int64_t>(most, 0)});
  node.is_check = node.may_fail = true;
  node.bound = limit->is_stable ? limit : nullptr;
  return &node;
}

Ref Nodes::narrowed(Ref a, Range range) {
  if (a->range.within(range)) return a;
  if (range.is_natural()) return below(a, constant(range.high + 1));
  Node& node = operation("cword"_op, a, constant(-range.low), range);
  node.is_check = node.may_fail = true;
  return &node;
}

Ref Nodes::truncated(Ref a, Range range) {
  if (a->range.within(range)) return a;
  const Ref bits = bit_and(a, constant(range.high - range.low));
  return range.is_natural() ? bits : &operation("xword"_op, bits, constant(-range.low), range);
}

}  // namespace trigsim::toolchain
