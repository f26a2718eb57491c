#include "firmware/toolchain/syntax/parser.hpp"

namespace trigsim::toolchain {
namespace {

bool is_binary_operator(const Token& token) {
  return token.kind == Token::Kind::reserved &&
         token.is_any("+", "-", "*", "/", "\\", "=", "<>", "<", ">", "<=", ">=", "/\\", "\\/", "><",
                      "<<", ">>", "AND", "OR", "REM", "PLUS", "MINUS", "TIMES", "AFTER", "BITAND",
                      "BITOR");
}

bool is_unary_operator(const Token& token) {
  return token.is_any("-", "~", "NOT", "SIZE", "MINUS", "BITNOT");
}

}  // namespace

Syntax* Parser::name() { return make(Kind::name, expect_name()); }

// expression = operand | unary operand | operand binary operand | operand {(AND | OR) operand}
//            | type (ROUND | TRUNC)? operand | (MOSTPOS | MOSTNEG) type
Syntax* Parser::expression() {
  const auto deeper = nest();
  const Token& first = peek();
  Syntax* node = nullptr;
  if (is_unary_operator(first)) {
    take();
    continue_line();
    node = make(Kind::unary, first, {operand()});
  } else if (first.is_any("MOSTPOS", "MOSTNEG")) {
    take();
    node = make(Kind::extreme, first, {type()});
  } else if (first.kind == Token::Kind::reserved && !first.is("[") && at_type()) {
    const Syntax* target = type();
    const Token& mode = peek().is_any("ROUND", "TRUNC") ? take() : first;
    node = make(Kind::conversion, mode, {target, operand()});
  } else {
    node = operand();
    for (int links = 0; is_binary_operator(peek()); ++links) {
      const bool chains = peek().is_any("AND", "OR") && node->token->is_any("AND", "OR");
      if (links > 0 && !chains) break;
      const auto longer = nest(links);
      const Token& op = take();
      continue_line();
      node = make(Kind::binary, op, {node, operand()});
    }
  }
  if (is_binary_operator(peek())) {
    fail(peek().where, "occam has no operator precedence; add parentheses");
  }
  return node;
}

// operand = primary {[ expression ]}
Syntax* Parser::operand() {
  Syntax* node = primary();
  for (int links = 1; peek().is("["); ++links) {
    const auto longer = nest(links);
    const Token& bracket = take();
    continue_line();
    node = make(Kind::subscript, bracket, {node, expression()});
    expect("]");
  }
  return node;
}

// primary = name | call | literal (( type ))? | ( expressions ) | ( value process ) | bracketed
Syntax* Parser::primary() {
  const Token& first = peek();
  switch (first.kind) {
    case Token::Kind::name: return next_[1].is("(") ? call(take()) : name();
    case Token::Kind::integer:
    case Token::Kind::real:
    case Token::Kind::character:
    case Token::Kind::string: {
      Syntax* literal = make(Kind::literal, take(), {nullptr});
      if (accept("(")) {
        literal->parts[0] = type();
        expect(")");
      }
      return literal;
    }
    default: break;
  }
  if (first.is_any("TRUE", "FALSE")) return make(Kind::literal, take(), {nullptr});
  if (first.is("[")) return bracketed();
  if (is_unary_operator(first) || first.is_any("MOSTPOS", "MOSTNEG") || at_type()) {
    fail(first.where, "an operand that starts with {} needs parentheses around it", first.text);
  }
  if (!accept_continuing("(")) fail_expecting("a value", first);
  Syntax* inner = peek().is("VALOF") || at_specification() ? value_process() : expression();
  if (accept_continuing(",")) {
    inner = make(Kind::list, first, {inner});
    separated(*inner, ",", &Parser::expression);
  }
  continue_line();
  expect(")");
  return inner;
}

// bracketed = [ expression {, expression} ] | [ expression (FROM expression)? (FOR expression)? ]
Syntax* Parser::bracketed() {
  const Token& bracket = take();
  continue_line();
  Syntax* node = make(Kind::table, bracket, {expression()});
  if (peek().is_any("FROM", "FOR")) {
    node->kind = Kind::segment;
    node->parts.push_back(accept_continuing("FROM") ? expression() : nullptr);
    node->parts.push_back(accept_continuing("FOR") ? expression() : nullptr);
  } else if (accept_continuing(",")) {
    separated(*node, ",", &Parser::expression);
  }
  if (peek().kind == Token::Kind::newline && next_[1].is("]")) take();
  expect("]");
  return node;
}

// call = name ( {expression} )
Syntax* Parser::call(const Token& name) {
  Syntax* node = make(Kind::call, name);
  expect("(");
  continue_line();
  if (!peek().is(")")) separated(*node, ",", &Parser::expression);
  if (peek().kind == Token::Kind::newline && next_[1].is(")")) take();
  expect(")");
  return node;
}

Syntax* Parser::value_process() { return scoped(&Parser::valof); }

// valof = VALOF, process, RESULT expression {, expression}
Syntax* Parser::valof() {
  const Token& keyword = expect("VALOF");
  end_line();
  if (peek().indent <= keyword.indent || peek().is("RESULT")) {
    fail_expecting("an indented process, if only SKIP", peek());
  }
  const Syntax* body = process();
  expect("RESULT");
  continue_line();
  Syntax* node = make(Kind::valof, keyword, {body, list(",", &Parser::expression)});
  if (!peek().is(")")) end_line();
  return node;
}

}  // namespace trigsim::toolchain
