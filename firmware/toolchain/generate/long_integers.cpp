#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {

using Ref = const Node*;

Value Generator::long_operation(Operator op, Value a, Value b) {
  switch (op) {
    case Operator::multiply: return call_runtime("int64.multiply", {a, b});
    case Operator::times: return call_runtime("int64.times", {a, b});
    case Operator::divide: return call_runtime("int64.divide", {a, b});
    case Operator::remainder: return call_runtime("int64.remainder", {a, b});
    case Operator::bit_and: return {nodes_.bit_and(a.low, b.low), nodes_.bit_and(a.high, b.high)};
    case Operator::bit_or: return {nodes_.bit_or(a.low, b.low), nodes_.bit_or(a.high, b.high)};
    case Operator::bit_xor: return {nodes_.bit_xor(a.low, b.low), nodes_.bit_xor(a.high, b.high)};
    case Operator::shift_left:
    case Operator::shift_right: return long_shift(op, a, b.low);
    case Operator::equal:
      return {nodes_.is_zero(
          nodes_.bit_or(nodes_.difference(a.low, b.low), nodes_.difference(a.high, b.high)))};
    case Operator::greater: {
      const Ref a_high = stack_.repeatable(a.high);
      const Ref b_high = stack_.repeatable(b.high);
      const Ref by_high = nodes_.greater(a_high, b_high);
      // With their top bits turned over, unsigned words compare as signed ones.
      const Ref by_low = nodes_.greater(nodes_.sum(a.low, constant(min_int)),
                                        nodes_.sum(b.low, constant(min_int)));
      return {nodes_.bit_or(by_high, nodes_.bit_and(nodes_.equal(a_high, b_high), by_low))};
    }
    default: return long_sum(op, a, b);
  }
}

// The carry stays on the stack from one half to the other.
Value Generator::long_sum(Operator op, Value a, Value b) {
  a = repeatable(a);
  b = repeatable(b);
  const bool adds = op == Operator::add || op == Operator::plus;
  const isa::Op wrapping = adds ? "lsum"_op : "ldiff"_op;
  Slot& low = allocate();
  Slot& high = allocate();
  stack_.load({constant(0), a.low, b.low});
  emitter_.op(wrapping);
  stack_.store(nodes_.slot(low));
  stack_.push(a.high, 2);
  stack_.push(b.high, 1);
  if (op == Operator::plus || op == Operator::minus) {
    emitter_.op(wrapping);
  } else {
    emitter_.checked(adds ? "ladd"_op : "lsub"_op);
  }
  stack_.store(nodes_.slot(high));
  return {nodes_.held(low), nodes_.held(high)};
}

Value Generator::long_shift(Operator op, Value a, Ref places) {
  stack_.load({a.high, a.low, bounded(places, constant(65))});
  emitter_.op(op == Operator::shift_left ? "lshl"_op : "lshr"_op);
  Slot& slot = allocate(2);
  stack_.store(nodes_.slot(slot, 0));
  stack_.store(nodes_.slot(slot, 1));
  return {nodes_.held(slot, 0), nodes_.held(slot, 1)};
}

}  // namespace trigsim::toolchain
