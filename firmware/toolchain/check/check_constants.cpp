#include <bit>

#include "firmware/toolchain/check/checker.hpp"
#include "firmware/toolchain/check/fold.hpp"
#include "firmware/toolchain/syntax/lexer.hpp"

namespace trigsim::toolchain {
namespace {

std::int64_t integer_literal(const Token& token, const Type& type, bool negated) {
  const std::uint64_t digits = integer_value(token);
  std::optional<std::int64_t> value;
  if (token.text.starts_with('#')) {
    // A hexadecimal literal is a pattern of bits.
    if (static_cast<int>(std::bit_width(digits)) <= 8 * type.base_bytes())
      value = wrap(type, digits);
    if (value && negated) value = fold(Operator::subtract, type, 0, *value);
  } else if (digits <= static_cast<std::uint64_t>(negated ? 0 - std::uint64_t(type.lowest())
                                                          : type.highest())) {
    value = static_cast<std::int64_t>(negated ? 0 - digits : digits);
  }
  if (!value)
    fail(token.where, "{}{} does not fit in {}", negated ? "-" : "", token.text, type.name());
  return *value;
}

}  // namespace

void Checker::predefine(std::string_view name, const Setting& value) {
  const Expr* definition = nullptr;
  if (const auto* truth = std::get_if<bool>(&value)) {
    definition = &scalar(bool_type, *truth, {});
  } else if (const auto* number = std::get_if<std::int64_t>(&value)) {
    definition = &scalar(wrap(int_type, *number) == *number ? int_type : int64_type, *number, {});
  } else if (const auto* real = std::get_if<double>(&value)) {
    definition = &scalar(real32_type, std::bit_cast<std::int32_t>(static_cast<float>(*real)), {});
  } else {
    definition = &text(std::get<std::string>(value), {});
  }
  Symbol& symbol = declare(Symbol::Kind::constant, {.text = name}, definition->type);
  symbol.definition = definition;
}

Expr& Checker::make(Expr::Kind kind, const Type* type, Location where,
                    std::vector<const Expr*> operands) {
  return tree_.expressions.emplace_back(
      Expr{.kind = kind, .type = type, .where = where, .operands = std::move(operands)});
}

const Expr& Checker::scalar(const Type& type, std::int64_t bits, Location where) {
  Expr& expr = make(Expr::Kind::constant, &type, where);
  expr.bits = bits;
  return expr;
}

const Expr& Checker::from_bytes(const Type& type, std::string_view bytes, Location where) {
  if (!type.is_array()) return scalar(type, from_memory(type, bytes), where);
  Expr& expr = make(Expr::Kind::constant, &type, where);
  expr.data = bytes.substr(0, *type.bytes());
  return expr;
}

const Expr& Checker::text(std::string bytes, Location where) {
  const Type& string = array_of(byte_type, std::ssize(bytes), where);
  return from_bytes(string, tree_.texts.emplace_back(std::move(bytes)), where);
}

const Expr& Checker::literal(const Syntax& syntax, const Type* hint, bool negated) {
  const Token& token = *syntax.token;
  if (token.kind == Token::Kind::reserved) return scalar(bool_type, token.is("TRUE"), token.where);
  if (token.kind == Token::Kind::string) return text(text_value(token), token.where);

  const bool is_real = token.kind == Token::Kind::real;
  const auto suits = [&](const Type* type) {
    return type != nullptr && (is_real ? type->is_real() : type->is_integer());
  };
  const Type* chosen = syntax.parts[0] != nullptr ? &type(syntax[0]) : suits(hint) ? hint : nullptr;
  if (chosen == nullptr && is_real)
    fail(token.where, "say which real this is: {}(REAL32)", token.text);
  if (chosen == nullptr) chosen = token.kind == Token::Kind::character ? &byte_type : &int_type;
  if (!suits(chosen)) fail(token.where, "{} is not how to write {}", token.text, chosen->name());

  if (token.kind == Token::Kind::integer)
    return scalar(*chosen, integer_literal(token, *chosen, negated), token.where);
  if (is_real) {
    const std::optional<std::int64_t> bits = real_literal(*chosen, token.text);
    if (!bits) fail(token.where, "{} does not fit in {}", token.text, chosen->name());
    return scalar(*chosen, *bits, token.where);
  }
  const std::string bytes = text_value(token);
  if (bytes.size() != 1)
    fail(token.where, "single quotes hold one byte; a string takes double quotes");
  return scalar(*chosen, from_memory(byte_type, bytes), token.where);
}

std::int64_t Checker::constant(const Syntax& syntax, const Type& type) {
  const ScopedValue needed(is_unreachable_, false);
  const Expr& expr = typed(syntax, type);
  if (!expr.is_constant()) fail(expr.where, "this must be a constant");
  return expr.bits;
}

const Expr& Checker::folded(const Expr& expr, std::optional<std::int64_t> bits,
                            std::string_view fault) {
  if (bits) return scalar(*expr.type, *bits, expr.where);
  if (!is_unreachable_) fail(expr.where, "{}", fault);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the tree owns it
  return expr;
}

}  // namespace trigsim::toolchain
