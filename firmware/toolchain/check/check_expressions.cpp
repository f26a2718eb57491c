#include <algorithm>

#include "firmware/toolchain/check/checker.hpp"
#include "firmware/toolchain/check/fold.hpp"

namespace trigsim::toolchain {
namespace {

struct Spelling {
  std::string_view text;
  Operator op;
};

constexpr auto arithmetic = std::to_array<Spelling>({
    {"+", Operator::add},
    {"-", Operator::subtract},
    {"*", Operator::multiply},
    {"/", Operator::divide},
    {"\\", Operator::remainder},
    {"REM", Operator::remainder},
    {"PLUS", Operator::plus},
    {"MINUS", Operator::minus},
    {"TIMES", Operator::times},
    {"/\\", Operator::bit_and},
    {"BITAND", Operator::bit_and},
    {"\\/", Operator::bit_or},
    {"BITOR", Operator::bit_or},
    {"><", Operator::bit_xor},
    {"<<", Operator::shift_left},
    {">>", Operator::shift_right},
});

std::optional<Operator> arithmetic_operator(const Token& token) {
  const auto found = std::ranges::find(arithmetic, token.text, &Spelling::text);
  return found == arithmetic.end() ? std::nullopt : std::optional(found->op);
}

// Whether it is made of literals that take their type from their surroundings.
bool is_untyped(const Syntax& syntax) {
  switch (syntax.kind) {
    case Syntax::Kind::literal:
      return syntax.parts[0] == nullptr && syntax.token->kind != Token::Kind::string;
    case Syntax::Kind::unary: return !syntax.token->is("SIZE") && is_untyped(syntax[0]);
    case Syntax::Kind::table: return is_untyped(syntax[0]);
    case Syntax::Kind::binary:
      return is_untyped(syntax[0]) && (syntax.token->is_any("<<", ">>") || is_untyped(syntax[1]));
    default: return false;
  }
}

void require_operand(const Token& op, const Expr& operand, bool is_suitable) {
  if (!is_suitable) fail(op.where, "{} does not apply to {}", op.text, operand.type->name());
}

}  // namespace

const Expr& Checker::expression(const Syntax& syntax, const Type* hint) {
  switch (syntax.kind) {
    case Syntax::Kind::name: return name(syntax);
    case Syntax::Kind::literal: return literal(syntax, hint, false);
    case Syntax::Kind::table: return table(syntax, hint);
    case Syntax::Kind::subscript: return subscript(syntax, hint);
    case Syntax::Kind::segment: return segment(syntax, hint);
    case Syntax::Kind::unary: return unary(syntax, hint);
    case Syntax::Kind::binary: return binary(syntax, hint);
    case Syntax::Kind::conversion: return conversion(syntax);
    case Syntax::Kind::extreme: {
      const Type& of = type(syntax[0]);
      if (!of.is_integer()) fail(syntax.where(), "{} applies to integer types", syntax.text());
      return scalar(of, syntax.token->is("MOSTNEG") ? of.lowest() : of.highest(), syntax.where());
    }
    case Syntax::Kind::call:
    case Syntax::Kind::valof:
    case Syntax::Kind::scoped: {
      const Expr& expr = results(syntax, {&hint, 1});
      const std::size_t count = expr.result_types().size();
      if (count != 1) fail(expr.where, "this has {} results, where one is needed", count);
      return expr;
    }
    default: fail(syntax.where(), "expected a value");
  }
}

// An expression that may have several results.
const Expr& Checker::results(const Syntax& syntax, std::span<const Type* const> hints) {
  const auto deeper = nest(syntax.where());
  if (syntax.kind == Syntax::Kind::valof || syntax.kind == Syntax::Kind::scoped)
    return valof(syntax, hints);
  if (syntax.kind != Syntax::Kind::call) return expression(syntax, hints[0]);
  const Expr& expr = call(syntax);
  if (expr.type == nullptr) fail(expr.where, "{} is a PROC, so it has no value", syntax.text());
  return expr;
}

const Expr& Checker::typed(const Syntax& syntax, const Type& wanted) {
  const Expr& expr = expression(syntax, &wanted);
  require_type(expr, wanted);
  return expr;
}

void Checker::require_type(const Expr& expr, const Type& wanted) {
  if (!matches(*expr.type, wanted))
    fail(expr.where, "this is {}, where {} is needed", expr.type->name(), wanted.name());
}

const Expr& Checker::unary(const Syntax& syntax, const Type* hint) {
  const Token& op = *syntax.token;
  if (op.is("SIZE")) return size(array(syntax[0]), op.where);
  if (op.is("NOT")) return negation(typed(syntax[0], bool_type), op.where);
  if (op.is("-") && syntax[0].token->kind == Token::Kind::integer)
    return literal(syntax[0], hint, true);

  const Expr& operand = expression(syntax[0], hint);
  const Type& of = *operand.type;
  require_operand(op, operand, of.is_integer() || (of.is_real() && op.is("-")));
  if (op.is_any("~", "BITNOT"))
    return operation(Operator::bit_xor, operand, scalar(of, wrap(of, -1), op.where), op.where);
  return operation(*arithmetic_operator(op), scalar(of, 0, op.where), operand, op.where);
}

const Expr& Checker::binary(const Syntax& syntax, const Type* hint) {
  const auto deeper = nest(syntax.where());
  const Token& token = *syntax.token;
  if (token.is_any("AND", "OR")) return logical(syntax);
  if (token.is_any("=", "<>") && syntax[0].kind == Syntax::Kind::list)
    return list_comparison(syntax);
  const std::optional<Operator> op = arithmetic_operator(token);
  if (!op) hint = nullptr;

  const Expr* left = nullptr;
  const Expr* right = nullptr;
  if (token.is_any("<<", ">>")) {
    left = &expression(syntax[0], hint);
    right = &typed(syntax[1], int_type);
  } else {
    if (is_untyped(syntax[0]) && !is_untyped(syntax[1])) right = &expression(syntax[1], hint);
    left = &expression(syntax[0], right == nullptr ? hint : right->type);
    if (right == nullptr) right = &expression(syntax[1], left->type);
    if (!matches(*left->type, *right->type)) {
      fail(token.where, "{} needs operands of one type, not {} and {}", token.text,
           left->type->name(), right->type->name());
    }
  }
  if (!op) return comparison(token, *left, *right);
  require_operand(token, *left,
                  left->type->is_integer() || (left->type->is_real() && op <= Operator::remainder));
  return operation(*op, *left, *right, token.where);
}

const Expr& Checker::logical(const Syntax& syntax) {
  const bool is_or = syntax.token->is("OR");
  const Expr& left = typed(syntax[0], bool_type);
  const bool is_decided = left.is_constant() && (left.bits != 0) == is_or;
  const ScopedValue unreachable(is_unreachable_, is_unreachable_ || is_decided);
  const Expr& right = typed(syntax[1], bool_type);
  if (is_decided || (left.is_constant() && right.is_constant())) return is_decided ? left : right;
  return operation(is_or ? Operator::logical_or : Operator::logical_and, left, right,
                   syntax.where());
}

// (a, b) = (c, d)
const Expr& Checker::list_comparison(const Syntax& syntax) {
  const std::size_t count = syntax[0].parts.size();
  if (syntax[1].kind != Syntax::Kind::list || syntax[1].parts.size() != count) {
    fail(syntax[1].where(), "expected a list of {} values", count);
  }
  const auto deeper = nest(syntax.where(), static_cast<int>(count));
  const Expr* all = nullptr;
  for (std::size_t at = 0; at < count; ++at) {
    const Expr& left = expression(syntax[0][at]);
    const Expr& one = comparison(*syntax.token, left, typed(syntax[1][at], *left.type));
    const Operator joint = syntax.token->is("=") ? Operator::logical_and : Operator::logical_or;
    all = all == nullptr ? &one : &operation(joint, *all, one, syntax.where());
  }
  return *all;
}

// Every comparison becomes = or >, perhaps negated.
const Expr& Checker::comparison(const Token& op, const Expr& left, const Expr& right) {
  const Type& of = *left.type;
  const Expr* result = nullptr;
  if (op.is_any("=", "<>")) {
    require_operand(op, left, of.is_data());
    result = &operation(Operator::equal, left, right, op.where);
  } else if (op.is("AFTER")) {
    require_operand(op, left, of.is_integer());
    const Expr& lead = operation(Operator::minus, left, right, op.where);
    result = &operation(Operator::greater, lead, scalar(of, 0, op.where), op.where);
  } else {
    require_operand(op, left, of.is_integer() || of.is_real());
    const bool is_reversed = op.is_any("<", ">=");
    result = &operation(Operator::greater, is_reversed ? right : left, is_reversed ? left : right,
                        op.where);
  }
  return op.is_any("<>", "<=", ">=") ? negation(*result, op.where) : *result;
}

const Expr& Checker::operation(Operator op, const Expr& left, const Expr& right, Location where) {
  const Type& of = *left.type;
  Expr& expr =
      make(Expr::Kind::binary, op >= Operator::equal ? &bool_type : &of, where, {&left, &right});
  expr.op = op;
  if (!left.is_constant() || !right.is_constant() || of.is_array()) return expr;
  if (!is_finite(of, left.bits) || !is_finite(of, right.bits)) return expr;
  const bool is_shift = op == Operator::shift_left || op == Operator::shift_right;
  const std::string_view fault = is_shift ? "this shifts by more places than there are bits"
                                 : right.bits == 0 ? "this divides by zero"
                                                   : "this overflows";
  return folded(expr, fold(op, of, left.bits, right.bits), fault);
}

const Expr& Checker::negation(const Expr& operand, Location where) {
  if (operand.is_constant()) return scalar(bool_type, operand.bits == 0, where);
  return make(Expr::Kind::logical_not, &bool_type, where, {&operand});
}

const Expr& Checker::conversion(const Syntax& syntax) {
  const auto deeper = nest(syntax.where());
  const Type& to = type(syntax[0]);
  const Expr& operand = expression(syntax[1]);
  const Type& from = *operand.type;
  if (!from.is_scalar() || !to.is_scalar())
    fail(syntax.where(), "{} cannot be converted to {}", from.name(), to.name());
  const bool is_exact = from.is_real() == to.is_real() && (!from.is_real() || from.kind <= to.kind);
  if (!is_exact && !syntax.token->is_any("ROUND", "TRUNC")) {
    fail(syntax.where(), "converting {} to {} needs ROUND or TRUNC", from.name(), to.name());
  }
  Expr& expr = make(Expr::Kind::conversion, &to, syntax[0].where(), {&operand});
  expr.truncates = syntax.token->is("TRUNC");
  if (!operand.is_constant() || !is_finite(from, operand.bits)) return expr;
  return folded(expr, fold_conversion(from, to, expr.truncates, operand.bits),
                "this value does not fit in the type");
}

const Expr& Checker::call(const Syntax& syntax) {
  const bool asks_workspace = syntax.text() == "WSSIZEOF";
  if ((asks_workspace || syntax.text() == "VSSIZEOF") && syntax.parts.size() == 1) {
    Expr& expr = make(asks_workspace ? Expr::Kind::workspace_size : Expr::Kind::vector_space_size,
                      &int_type, syntax.where());
    expr.symbol = &lookup(*syntax[0].token);
    if (expr.symbol->routine == nullptr)
      fail(syntax[0].where(), "expected the name of a PROC or FUNCTION");
    const auto deeper = nest(syntax.where(), expr.symbol->routine->depth);
    return expr;
  }
  Symbol& symbol = lookup(*syntax.token);
  if (symbol.routine == nullptr) fail(syntax.where(), "{} is not a PROC or FUNCTION", symbol.name);
  const Routine& routine = *symbol.routine;
  if (syntax.parts.size() != routine.formals.size()) {
    fail(syntax.where(), "{} has {} parameters, but is given {}", symbol.name,
         routine.formals.size(), syntax.parts.size());
  }
  Expr& expr = make(Expr::Kind::call, routine.results.empty() ? nullptr : routine.results[0],
                    syntax.where());
  expr.symbol = &symbol;
  for (const Symbol* formal : routine.formals) {
    expr.operands.push_back(&typed(syntax[expr.operands.size()], *formal->type));
    if (!formal->is_value) require_reference(*expr.operands.back());
  }
  const auto deeper = nest(syntax.where(), routine.depth);
  return expr;
}

const Expr& Checker::valof(const Syntax& syntax, std::span<const Type* const> hints) {
  const Names::Scope scope(names_);
  const ScopedValue in_function(is_in_function_, true);
  const bool is_scoped = syntax.kind == Syntax::Kind::scoped;
  const Syntax& inner = is_scoped ? *syntax.parts.back() : syntax;
  Expr& expr = make(Expr::Kind::valof, nullptr, inner.where());
  if (is_scoped) specify(syntax.specifications(), expr.specifications);
  expr.body =
      inner.parts[0] == nullptr ? &make(Process::Kind::skip, inner.where()) : &process(inner[0]);
  for (const Syntax* result : inner[1].parts) {
    const std::size_t position = expr.operands.size();
    expr.operands.push_back(
        inner[1].parts.size() == 1 && hints.size() > 1
            ? &results(*result, hints)
            : &expression(*result, position < hints.size() ? hints[position] : nullptr));
    if (!expr.operands.back()->type->is_scalar())
      fail(result->where(), "a result cannot be an array or a channel");
  }
  expr.type = expr[0].type;
  return expr;
}

}  // namespace trigsim::toolchain
