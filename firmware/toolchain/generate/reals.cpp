#include "firmware/toolchain/generate/generator.hpp"

// On a T800 the FPU computes reals. What it has no instruction for, and everything on a T414, is a
// call to firmware/lib/runtime/reals.occ.
namespace trigsim::toolchain {
namespace {

std::string library_name(const Type& type) {
  if (type.is_real()) return type.is_long() ? "real64" : "real32";
  return type.is_long() ? "int64" : "int";
}

}  // namespace

// Whether the FPU is where the value of `expr` comes from.
bool Generator::is_fpu_work(const Expr& expr) const {
  if (!has_fpu() || !expr.type->is_real()) return false;
  if (expr.kind == Expr::Kind::binary) return expr.op != Operator::remainder;
  if (expr.kind == Expr::Kind::conversion)
    return expr[0].type->kind != expr.type->kind && !expr[0].type->is(Type::Kind::int64);
  return expr.kind == Expr::Kind::call || expr.kind == Expr::Kind::valof;
}

const Real* Generator::real(const Expr& expr) {
  const bool is_double = expr.type->is_long();
  if (expr.is_constant() && expr.bits == 0) return reals_.zero(is_double);
  if (!is_fpu_work(expr)) return reals_.at(address_of(place(expr)), is_double);
  if (expr.kind == Expr::Kind::conversion) {
    if (expr[0].type->is_real()) return reals_.resized(real(expr[0]), expr.truncates);
    return reals_.from_word(address_of({.value = value(expr[0])}), is_double, expr.truncates);
  }
  if (expr.kind != Expr::Kind::binary)
    return reals_.code([this, &expr] { deliver(expr, nullptr); }, is_double);
  constexpr std::array instructions{"fpadd"_op, "fpsub"_op, "fpmul"_op, "fpdiv"_op};
  const Real* left = real(expr[0]);
  return reals_.arithmetic(instructions[static_cast<std::size_t>(expr.op)], left, real(expr[1]));
}

Value Generator::real_operation(const Expr& expr) {
  const bool compares = expr.op >= Operator::equal;
  if (compares && has_fpu()) {
    const Real* left = real(expr[0]);
    return {
        reals_.comparison(expr.op == Operator::equal ? "fpeq"_op : "fpgt"_op, left, real(expr[1]))};
  }
  constexpr std::array names{".add", ".subtract", ".multiply", ".divide", ".remainder"};
  const char* name = !compares                    ? names[static_cast<std::size_t>(expr.op)]
                     : expr.op == Operator::equal ? ".equal"
                                                  : ".greater";
  return call_runtime(library_name(*expr[0].type) + name, {value(expr[0]), value(expr[1])});
}

Value Generator::real_conversion(const Expr& expr) {
  const Type& from = *expr[0].type;
  const Type& to = *expr.type;
  if (has_fpu() && from.is_real() && !to.is_long())
    return integer_conversion({reals_.to_word(real(expr[0]), expr.truncates)}, to);
  // Between a word and REAL32 there is a shorter way than through INT64.
  const Type& integer = from.is_long() || to.is_long() ? int64_type : int_type;
  const auto name = [&](const Type& type) { return library_name(type.is_real() ? type : integer); };
  const Value operand =
      from.is_real() ? value(expr[0]) : integer_conversion(value(expr[0]), integer);
  const Value converted =
      call_runtime(name(to) + ".from." + name(from), {operand, {constant(expr.truncates)}});
  return to.is_real() ? converted : integer_conversion(converted, to);
}

}  // namespace trigsim::toolchain
