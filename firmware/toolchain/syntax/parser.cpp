#include "firmware/toolchain/syntax/parser.hpp"

namespace trigsim::toolchain {
namespace {

constexpr int deepest_nesting = 250;

}  // namespace

const Syntax& parse(std::span<const Token> tokens, std::deque<Syntax>& nodes,
                    Diagnostics& diagnostics) {
  return Parser(tokens, nodes, diagnostics).file();
}

// file = {specification}
const Syntax& Parser::file() {
  Syntax* specifications = make(Kind::list, peek());
  block(*specifications, -1, &Parser::specification);
  return *specifications;
}

const Token& Parser::take() { return peek().kind == Token::Kind::end ? peek() : *next_++; }

bool Parser::accept(std::string_view word) {
  if (!peek().is(word)) return false;
  take();
  return true;
}

const Token& Parser::expect(std::string_view word) {
  if (!peek().is(word)) fail_expecting(fmt::format("'{}'", word), peek());
  return take();
}

const Token& Parser::expect_name() {
  if (peek().kind != Token::Kind::name) fail_expecting("a name", peek());
  return take();
}

bool Parser::accept_continuing(std::string_view word) {
  if (!accept(word)) return false;
  continue_line();
  return true;
}

void Parser::continue_line() {
  if (peek().kind == Token::Kind::newline) take();
}

void Parser::end_line() {
  if (peek().kind != Token::Kind::newline) fail_expecting("the end of the line", peek());
  take();
}

Syntax* Parser::make(Kind kind, const Token& token, std::initializer_list<const Syntax*> parts) {
  return &nodes_.emplace_back(Syntax{.kind = kind, .token = &token, .parts = parts});
}

void Parser::separated(Syntax& into, std::string_view separator, Rule item) {
  do {
    into.parts.push_back((this->*item)());
  } while (accept_continuing(separator));
}

Syntax* Parser::list(std::string_view separator, Rule item) {
  Syntax* items = make(Kind::list, peek());
  separated(*items, separator, item);
  return items;
}

// The lines indented further than `outer_indent`. The first sets the indentation of the rest.
void Parser::block(Syntax& into, int outer_indent, Rule item) {
  const int indent = peek().indent;
  while (peek().indent > outer_indent) recovering(into, indent, item);
}

// After a fault, goes on at the next line that could start another item.
void Parser::recovering(Syntax& into, int indent, Rule item) {
  const Token* first = next_;
  const bool parsed = diagnostics_.attempt([&] {
    if (peek().indent != indent) fail(peek().where, "this line is not aligned with those above");
    into.parts.push_back((this->*item)());
  });
  if (parsed) return;
  const auto at_next_item = [&] {
    return next_ != first && next_[-1].kind == Token::Kind::newline && peek().indent <= indent &&
           !(peek().is(":") && peek().indent == indent);
  };
  while (peek().kind != Token::Kind::end && !at_next_item()) take();
}

Syntax* Parser::indented(int outer_indent, Rule item) {
  if (peek().indent <= outer_indent) fail_expecting("an indented process", peek());
  Syntax* only = (this->*item)();
  if (peek().indent > outer_indent) {
    fail(peek().where, "only one process belongs here; put several under a SEQ");
  }
  return only;
}

// scoped = {specification} item
Syntax* Parser::scoped(Rule item) {
  const auto deeper = nest();
  if (!at_specification()) return (this->*item)();
  const int indent = peek().indent;
  Syntax* scope = make(Kind::scoped, peek());
  while (peek().indent == indent && at_specification()) {
    recovering(*scope, indent, &Parser::specification);
  }
  if (peek().indent != indent) {
    fail_expecting("a process, aligned with the declaration above it", peek());
  }
  scope->parts.push_back((this->*item)());
  return scope;
}

ScopedValue<int> Parser::nest(int levels) {
  if (depth_ + levels > deepest_nesting) {
    diagnostics_.report({peek().where, fmt::format("nested more than {} deep", deepest_nesting)});
    diagnostics_.throw_if_any();
  }
  return {depth_, depth_ + levels};
}

}  // namespace trigsim::toolchain
