#include "firmware/toolchain/syntax/condition.hpp"

#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/source/scoped_value.hpp"
#include "firmware/toolchain/syntax/lexer.hpp"

namespace trigsim::toolchain {
namespace {

constexpr int deepest_nesting = 100;

class Condition {
 public:
  Condition(const Token* first, const Definitions& definitions)
      : next_(first), definitions_(definitions) {}

  std::int64_t line() {
    const std::int64_t value = expression();
    if (next_->kind != Token::Kind::newline) fail_expecting("the end of the line", *next_);
    return value;
  }

 private:
  // expression = operand {operator operand}
  std::int64_t expression() {
    std::int64_t left = operand();
    while (next_->is_any("AND", "OR", "=", "<>", "<", ">", "<=", ">=")) {
      const Token& op = *next_++;
      const std::int64_t right = operand();
      if (op.is("AND")) {
        left = left != 0 && right != 0;
      } else if (op.is("OR")) {
        left = left != 0 || right != 0;
      } else {
        // A comparison is spelt with the outcomes that make it true.
        const char outcome = left < right ? '<' : left > right ? '>' : '=';
        left = op.text.find(outcome) != std::string_view::npos;
      }
    }
    return left;
  }

  // operand = NOT operand | ( expression ) | DEFINED ( name ) | TRUE | FALSE | integer | name
  std::int64_t operand() {
    const Token& token = *next_++;
    const ScopedValue deeper(depth_, depth_ + 1);
    if (depth_ > deepest_nesting) fail(token.where, "this condition is nested too deeply");
    if (token.is("NOT")) return operand() == 0;
    if (token.is_any("TRUE", "FALSE")) return token.is("TRUE");
    if (token.kind == Token::Kind::integer) return static_cast<std::int64_t>(integer_value(token));
    if (token.is("(")) {
      const std::int64_t value = expression();
      expect(")");
      return value;
    }
    if (token.kind != Token::Kind::name) fail_expecting("a condition", token);
    if (token.text == "DEFINED") {
      expect("(");
      if (next_->kind != Token::Kind::name) fail_expecting("a name", *next_);
      const bool defined = definitions_.contains(next_++->text);
      expect(")");
      return defined;
    }
    const auto found = definitions_.find(token.text);
    if (found == definitions_.end())
      fail(token.where, "{} is neither #DEFINEd nor a setting", token.text);
    return found->second;
  }

  void expect(std::string_view symbol) {
    if (!next_->is(symbol)) fail_expecting(fmt::format("'{}'", symbol), *next_);
    ++next_;
  }

  const Token* next_;
  const Definitions& definitions_;
  int depth_ = 0;
};

}  // namespace

std::int64_t evaluate_condition(const Token* first, const Definitions& definitions) {
  return Condition(first, definitions).line();
}

}  // namespace trigsim::toolchain
