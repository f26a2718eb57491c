#include <cmath>
#include <utility>

#include "tests/occam/random/generator.hpp"

namespace trigsim::random_programs {
namespace {

using Operators = std::vector<std::string>;

Expression combined(const std::string& op, Type type, const Expression& a, const Expression& b) {
  return {fmt::format("({} {} {})", a.text, op, b.text),
          [op, type, a = a.value, b = b.value] { return operate(op, type, a(), b()); },
          a.is_constant && b.is_constant};
}

}  // namespace

Expression literal(Type type, Value value) {
  return {literal_text(type, value), [value] { return value; }, true};
}

Type Generator::any_type() { return random_.chance(0.25) ? word : pick(all_types); }

// Small, beside a power of two, or anything.
Value Generator::any_value(Type type) {
  const int kind = random_.below(3);
  const Value sign = random_.chance(0.5) ? 1 : -1;
  const Value power = std::ldexp(sign, random_.below(type.is_real() ? 65 : type.bits + 1));
  Value value = kind == 0 ? random_.below(20) - 4 : power + (random_.below(3) - 1);
  if (!type.is_real()) {
    if (kind == 2) value = static_cast<std::int64_t>(random_()) >> (64 - type.bits);
    if (!type.is_integer()) value = std::abs(value);
    return type == boolean ? random_.below(2) : std::clamp(value, type.lowest(), type.highest());
  }
  const int widest = type == real32 ? 127 : 1023;
  const int exponent =
      random_.chance(0.1) ? widest - random_.below(2 * widest + 20) : random_.below(40) - 10;
  if (kind == 0) value /= 2;
  if (kind == 2) value = std::ldexp(sign * random_.uniform(0.5, 1), exponent);
  return convert(type, false, value);
}

Expression Generator::expression(const Scope& scope, Type type) {
  return expression(scope, type, random_.chance(0.08) ? 5 : random_.below(4));
}

Expression Generator::expression(const Scope& scope, Type type, int depth) {
  const bool was_reckless = std::exchange(is_reckless_, false);
  std::optional<Expression> made;
  while (!made) {
    const bool is_leaf = depth <= 0 || random_.chance(0.15);
    const auto attempt = [&] {
      made = is_leaf ? leaf(scope, type, depth) : operation(scope, type, depth);
      if (made) made->value();
    };
    if (fault_in(attempt)) made.reset();
  }
  is_reckless_ = was_reckless;
  return *made;
}

// From 0 to one less than `limit`, whatever the variables hold.
Expression Generator::below(const Scope& scope, std::size_t limit, int depth) {
  if (std::exchange(is_reckless_, false)) {
    const Expression any = expression(scope, word, 0);
    if (any.is_constant) throw Fault{.is_certain = false};
    const bool is_near = random_.chance(0.8);
    return is_near ? combined("REM", word, any, literal(word, limit + 2)) : any;
  }
  require(limit > 0);
  if (depth <= 0 || random_.chance(0.4))
    return literal(word, random_.below(static_cast<int>(limit)));
  const Expression positive =
      combined("/\\", word, expression(scope, word, depth - 1), literal(word, 0xFFF));
  return combined("REM", word, positive, literal(word, limit));
}

std::optional<Expression> Generator::leaf(const Scope& scope, Type type, int depth) {
  if (random_.chance(0.2)) return literal(type, any_value(type));
  if (type == word && random_.chance(0.05)) {
    const Place sized = array_value(scope, any_type(), depth - 1);
    // The compiler may know a size, and need not look at the array to find it.
    const auto size = [cells = sized.cells]() -> Value { return cells().size(); };
    return Expression{fmt::format("(SIZE {})", sized.text), size, true};
  }
  const std::optional<Name> name = find(scope, [&](const Name& any) { return any.type == type; });
  if (!name) return std::nullopt;
  const Place place = depth > 0 && random_.chance(0.2)
                          ? subscript(scope, array_value(scope, type, depth), 1, depth)
                          : element(scope, *name, depth + random_.below(2));
  return Expression{place.text, [cells = place.cells] { return cells()[0]; }, place.is_constant};
}

std::optional<Expression> Generator::operation(const Scope& scope, Type type, int depth) {
  const int kind = random_.below(10);
  if (kind == 0) {
    const auto function =
        callee(scope, [&](const Routine& any) { return any.result_types == std::vector{type}; });
    const std::optional<Process> called = call(scope, function, depth - 1);
    if (!called) return std::nullopt;
    return Expression{called->text, [function, run = called->run] {
                        run();
                        return function->results[0].value();
                      }};
  }
  if (type == boolean && kind > 1) return logical(scope, depth - 1);
  if (kind < 3 || type == byte) return conversion(scope, type, depth - 1);
  return kind == 3 ? monadic(scope, type, depth - 1) : dyadic(scope, type, depth - 1);
}

Expression Generator::dyadic(const Scope& scope, Type type, int depth) {
  const std::string op =
      type.is_real() || random_.chance(0.4)
          ? pick(Operators{"+", "-", "*", "/", "+", "-", "*", "REM"})
          : pick(Operators{"PLUS", "MINUS", "TIMES", "/\\", "\\/", "><", "<<", ">>"});
  const Expression left = expression(scope, type, depth);
  const Expression right = op == "<<" || op == ">>" ? below(scope, type.bits + 1, depth + 1)
                                                    : expression(scope, type, depth);
  if (is_reckless_ && right.is_constant && right.value() == 0) throw Fault{.is_certain = false};
  return combined(op, type, left, right);
}

Expression Generator::logical(const Scope& scope, int depth) {
  const bool compares = random_.chance(0.6);
  const Type type = compares ? any_type() : boolean;
  const Expression left = expression(scope, type, depth);
  const Expression right = random_.chance(0.1) ? left : expression(scope, type, depth);
  if (compares) {
    Operators choices{"=", "<>"};
    if (type != boolean) choices.insert(choices.end(), {"<", "<=", ">", ">="});
    if (type.is_integer()) choices.emplace_back("AFTER");
    return combined(pick(choices), type, left, right);
  }
  if (random_.chance(0.25)) {
    return {"(NOT " + left.text + ')', [a = left.value] { return 1 - a(); }, left.is_constant};
  }
  const Value decisive = random_.below(2);
  return {fmt::format("({} {} {})", left.text, decisive == 1 ? "OR" : "AND", right.text),
          [decisive, a = left.value, b = right.value] { return a() == decisive ? decisive : b(); },
          left.is_constant || right.is_constant};
}

Expression Generator::conversion(const Scope& scope, Type type, int depth) {
  Type from = any_type();
  const auto is_number = [](Type any) { return any.is_real() || any.is_integer(); };
  if (!is_number(from) && type.is_real()) from = word;
  if (from == type || (from.is_real() && !is_number(type))) from = int64;
  Expression operand = expression(scope, from, depth);
  if (!from.is_real() && !type.is_real() && from.highest() > type.highest() && random_.chance(0.6))
    operand =
        from == byte ? operand : combined("/\\", from, operand, literal(from, type.highest()));
  const bool rounds = (from.is_real() || type.is_real()) && (from != real32 || type != real64);
  const bool truncates = rounds && random_.chance(0.5);
  const char* mode = truncates ? " TRUNC" : " ROUND";
  return {fmt::format("({}{} {})", type.name, rounds ? mode : "", operand.text),
          [type, truncates, a = operand.value] { return convert(type, truncates, a()); },
          operand.is_constant};
}

Expression Generator::monadic(const Scope& scope, Type type, int depth) {
  const Expression operand = expression(scope, type, depth);
  const auto made = [&](const std::string& text, const Expression& meaning) {
    return Expression{text, meaning.value, operand.is_constant};
  };
  const int kind = random_.below(3);
  if (kind == 0)
    return made("(- " + operand.text + ')', combined("-", type, literal(type, 0), operand));
  if (type.is_integer()) {
    return kind == 1
               ? made("(~ " + operand.text + ')', combined("><", type, literal(type, -1), operand))
               : made("(MINUS " + operand.text + ')',
                      combined("MINUS", type, literal(type, 0), operand));
  }
  return {
      fmt::format("{}{} ({})", type == real64 ? "D" : "", kind == 1 ? "ABS" : "SQRT", operand.text),
      [type, kind, a = operand.value]() -> Value {
        if (kind == 1) return std::abs(a());
        return convert(type, false, std::sqrt(static_cast<double>(a())));
      }};
}

}  // namespace trigsim::random_programs
