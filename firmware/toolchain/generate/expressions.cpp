#include <bit>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

// The n of a constant 2^n above 1, or 0.
int exponent(Ref node) {
  const bool is_power =
      node->is_constant() && node->value > 1 && std::has_single_bit(Word(node->value));
  return is_power ? std::countr_zero(Word(node->value)) : 0;
}

bool is_logical(const Expr& expr) {
  return expr.kind == Expr::Kind::binary && expr.op >= Operator::logical_and;
}

}  // namespace

Value Generator::value(const Expr& expr) {
  if (is_fpu_work(expr)) return reals_.spill(real(expr));
  switch (expr.kind) {
    case Expr::Kind::constant:
      return {constant(expr.bits), expr.type->is_long() ? constant(expr.bits >> 32) : nullptr};
    case Expr::Kind::size: return {place(expr[0]).lengths[0]};
    case Expr::Kind::binary: return binary(expr);
    case Expr::Kind::logical_not: return {nodes_.is_zero(word(expr[0]))};
    case Expr::Kind::conversion: return conversion(expr);
    case Expr::Kind::call:
    case Expr::Kind::valof: return result(expr);
    case Expr::Kind::has_fpu: return {constant(has_fpu())};
    case Expr::Kind::vector_space_size:
      return {constant(compiled(*expr.symbol).frame->vector_peak)};
    case Expr::Kind::workspace_size: {
      const Frame& frame = *compiled(*expr.symbol).frame;
      return {constant(frame.words() + frame.below)};
    }
    case Expr::Kind::address:
      if (expr.symbol == nullptr) return {address_of(place(expr[0]))};
      return {nodes_.code([this, &expr] { emitter_.load_address(compiled(*expr.symbol).entry); })};
    default: return read(place(expr));
  }
}

Value Generator::binary(const Expr& expr) {
  const Type& type = *expr[0].type;
  if (is_logical(expr)) return {short_circuit(expr)};
  if (type.is_real()) return real_operation(expr);
  if (type.is_array()) {
    const Place a = place(expr[0]);
    const Place b = place(expr[1]);
    return call_runtime("bytes.equal", {{a.address, bytes_of(a)}, {b.address, bytes_of(b)}});
  }
  const Value a = value(expr[0]);
  const Value b = value(expr[1]);
  return type.is_long() ? long_operation(expr.op, a, b)
                        : Value{word_operation(expr.op, type, a.low, b.low)};
}

Ref Generator::word_operation(Operator op, const Type& type, Ref a, Ref b) {
  const Range range = range_of(type);
  const auto places = [&] { return bounded(b, constant(8 * type.base_bytes() + 1)); };
  switch (op) {
    case Operator::add: return nodes_.narrowed(nodes_.add(a, b), range);
    case Operator::subtract: return nodes_.narrowed(nodes_.subtract(a, b), range);
    case Operator::multiply: return nodes_.narrowed(multiplication(a, b), range);
    case Operator::divide: return nodes_.narrowed(division(op, a, b), range);
    case Operator::remainder: return division(op, a, b);
    case Operator::plus: return nodes_.truncated(nodes_.sum(a, b), range);
    case Operator::minus: return nodes_.truncated(nodes_.difference(a, b), range);
    case Operator::times: return nodes_.truncated(nodes_.product(a, b), range);
    case Operator::bit_and: return nodes_.bit_and(a, b);
    case Operator::bit_or: return nodes_.bit_or(a, b);
    case Operator::bit_xor: return nodes_.bit_xor(a, b);
    case Operator::shift_left: return nodes_.truncated(nodes_.shift_left(a, places()), range);
    case Operator::shift_right:
      return nodes_.truncated(
          nodes_.shift_right(nodes_.bit_and(a, constant(range.high - range.low)), places()), range);
    case Operator::equal: return nodes_.equal(a, b);
    default: return nodes_.greater(a, b);
  }
}

// `mul` takes 38 cycles. A long shift finds overflow as well, in a third of that.
Ref Generator::multiplication(Ref a, Ref b) {
  const Ref general = nodes_.multiply(a, b);
  if (exponent(a) > 0) std::swap(a, b);
  const int places = exponent(b);
  if (!general->applies("mul"_op) || places == 0) return general;
  if (places == 1 && a->is_repeatable()) return nodes_.add(a, a);
  const auto shift = [=, this] {
    stack_.load({a});
    emitter_.op("xdble"_op);
    emitter_.op("ldc"_op, places);
    emitter_.op("lshl"_op);
    emitter_.checked("csngl"_op);
  };
  return nodes_.code(shift, general->range);
}

// `div` and `rem` take nearly 40 cycles. For a power of two, a negative dividend is first raised
// by the divisor less one, since occam rounds towards zero.
Ref Generator::division(Operator op, Ref a, Ref b) {
  const Ref general = op == Operator::divide ? nodes_.divide(a, b) : nodes_.remainder(a, b);
  const int places = exponent(b);
  if (places == 0 || places > 12 || a->range.is_natural() || general->is_constant()) return general;
  const auto shift = [=, this] {
    const Ref dividend = stack_.repeatable(a);
    const Ref raised = nodes_.sum(
        nodes_.product(constant(b->value - 1), nodes_.greater(constant(0), dividend)), dividend);
    if (op == Operator::remainder)
      return stack_.load(
          {nodes_.difference(dividend, nodes_.bit_and(raised, constant(-b->value)))});
    stack_.load({raised});
    emitter_.op("xdble"_op);
    emitter_.op("ldc"_op, places);
    emitter_.op("lshr"_op);
  };
  return nodes_.code(shift, general->range);
}

// `cj` leaves the zero on which it jumps, and that is the result of an AND.
Ref Generator::short_circuit(const Expr& expr) {
  const bool is_or = expr.op == Operator::logical_or;
  const auto evaluate = [this, &expr, is_or] {
    const auto operand = [&](std::size_t side) {
      return is_or ? nodes_.is_zero(word(expr[side])) : word(expr[side]);
    };
    const Label end = emitter_.new_label();
    stack_.load({nodes_.zero_test(operand(0))});
    emitter_.relative("cj"_op, end);
    stack_.load({operand(1)});
    emitter_.land(end);
  };
  const Ref conjunction = nodes_.code(evaluate, {0, 1});
  return is_or ? nodes_.is_zero(conjunction) : conjunction;
}

void Generator::jump_if(bool truth, const Expr& condition, Label target) {
  if (!emitter_.at.is_reachable) return;
  if (condition.kind == Expr::Kind::logical_not) return jump_if(!truth, condition[0], target);
  if (is_logical(condition)) {
    const bool deciding = condition.op == Operator::logical_or;
    const Label past = emitter_.new_label();
    jump_if(deciding, condition[0], deciding == truth ? target : past);
    jump_if(truth, condition[1], target);
    return emitter_.land(past);
  }
  const Scope temporaries(workspace_);
  stack_.jump_if_zero(truth ? nodes_.is_zero(word(condition)) : word(condition), target);
}

Value Generator::conversion(const Expr& expr) {
  if (expr.type->kind == expr[0].type->kind) return value(expr[0]);
  if (expr.type->is_real() || expr[0].type->is_real()) return real_conversion(expr);
  return integer_conversion(value(expr[0]), *expr.type);
}

Value Generator::integer_conversion(Value value, const Type& to) {
  if (to.is_long()) {
    if (value.high != nullptr) return value;
    const Ref low = stack_.repeatable(value.low);
    return {low, nodes_.difference(constant(0), nodes_.greater(constant(0), low))};
  }
  if (!target_.range_checks) return {nodes_.truncated(value.low, range_of(to))};
  const auto shorten = [=, this] {
    stack_.load({value.high, value.low});
    emitter_.checked("csngl"_op);
  };
  return {nodes_.narrowed(value.high == nullptr ? value.low : nodes_.code(shorten), range_of(to))};
}

}  // namespace trigsim::toolchain
