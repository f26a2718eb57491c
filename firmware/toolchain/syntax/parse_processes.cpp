#include "firmware/toolchain/syntax/parser.hpp"

namespace trigsim::toolchain {

Syntax* Parser::process() { return scoped(&Parser::bare_process); }

Syntax* Parser::bare_process() {
  const Token& first = peek();
  if (first.kind == Token::Kind::name || first.is_any("[", "(")) return action();
  if (first.is("SEQ")) return construct(Kind::sequence, &Parser::process);
  if (first.is("IF")) return construct(Kind::conditional, &Parser::choice);
  if (first.is("PLACED")) return construct(Kind::placed_par, &Parser::process);
  if (first.is("PROCESSOR")) return processor();
  const Token& keyword = first.is("PRI") ? next_[1] : first;
  if (keyword.is("PAR")) return construct(Kind::parallel, &Parser::process);
  if (keyword.is("ALT")) return construct(Kind::alternation, &Parser::alternative);

  Syntax* node = nullptr;
  if (accept("SKIP") || accept("STOP")) {
    node = make(first.is("SKIP") ? Kind::skip : Kind::stop, first);
    end_line();
  } else if (accept("WHILE")) {
    node = make(Kind::loop, first, {expression()});
    end_line();
    node->parts.push_back(indented(first.indent, &Parser::process));
  } else if (accept("CASE")) {
    node = make(Kind::selection, first, {expression()});
    end_line();
    block(*node, first.indent, &Parser::option);
  } else if (accept("ASM") || accept("GUY")) {
    node = make(Kind::assembly, first);
    end_line();
    block(*node, first.indent, &Parser::assembly_line);
  } else if (at_type()) {
    specification();
  }
  if (node == nullptr) fail_expecting("a process", first);
  return node;
}

// construct = (PRI | PLACED)? keyword, {component}
//           | (PRI | PLACED)? keyword name = expression FOR expression, component
Syntax* Parser::construct(Kind kind, Rule component) {
  const Token& first = take();
  if (first.is("PRI")) take();
  if (first.is("PLACED")) expect("PAR");
  Syntax* node = make(kind, first, {nullptr});
  node->modified = first.is("PRI");
  if (peek().kind != Token::Kind::name) {
    end_line();
    block(*node, first.indent, component);
    return node;
  }
  Syntax* replicator = make(Kind::replicator, take());
  for (const std::string_view word : {"=", "FOR"}) {
    expect(word);
    continue_line();
    replicator->parts.push_back(expression());
  }
  end_line();
  node->parts = {replicator, indented(first.indent, component)};
  return node;
}

// action = call | variables := expressions | channel ! item {; item} | input
Syntax* Parser::action() {
  const int indent = peek().indent;
  Syntax* first = operand();
  if (peek().is("?")) return input(first, indent);
  Syntax* node = first;
  if (peek().is("!")) {
    node = make(Kind::output, take(), {first});
    continue_line();
    separated(*node, ";", &Parser::transfer);
  } else if (first->kind != Kind::call) {
    Syntax* targets = make(Kind::list, *first->token, {first});
    if (accept_continuing(",")) separated(*targets, ",", &Parser::operand);
    if (!peek().is(":=")) fail_expecting("':=', '!', '?' or '('", peek());
    node = make(Kind::assignment, take(), {targets});
    continue_line();
    node->parts.push_back(list(",", &Parser::expression));
  }
  end_line();
  return node;
}

// input = channel ? (item {; item} | AFTER expression | CASE tagged list | CASE, {variant})
Syntax* Parser::input(const Syntax* channel, int indent) {
  Syntax* node = make(Kind::input, expect("?"), {channel});
  continue_line();
  if (accept_continuing("AFTER")) {
    node->kind = Kind::delayed_input;
    node->parts.push_back(expression());
  } else if (accept("CASE")) {
    node->kind = Kind::case_input;
    if (peek().kind == Token::Kind::newline) {
      end_line();
      node->modified = true;
      block(*node, indent, &Parser::variant);
      return node;
    }
    node->parts.push_back(tagged_list());
  } else {
    separated(*node, ";", &Parser::transfer);
  }
  end_line();
  return node;
}

// item = expression | expression :: expression
Syntax* Parser::transfer() {
  Syntax* first = expression();
  if (!accept_continuing("::")) return first;
  return make(Kind::counted, *first->token, {first, expression()});
}

// tagged list = tag {; item}
Syntax* Parser::tagged_list() {
  const Token& tag = expect_name();
  const Syntax* items =
      accept_continuing(";") ? list(";", &Parser::transfer) : make(Kind::list, tag);
  return make(Kind::variant, tag, {items, nullptr});
}

Syntax* Parser::variant() { return scoped(&Parser::bare_variant); }

// variant = tagged list, process
Syntax* Parser::bare_variant() {
  Syntax* node = tagged_list();
  end_line();
  node->parts[1] = indented(node->token->indent, &Parser::process);
  return node;
}

Syntax* Parser::choice() { return scoped(&Parser::bare_choice); }

// choice = conditional | expression, process
Syntax* Parser::bare_choice() {
  const Token& first = peek();
  if (first.is("IF")) return construct(Kind::conditional, &Parser::choice);
  const Syntax* condition = expression();
  end_line();
  return make(Kind::choice, first, {condition, indented(first.indent, &Parser::process)});
}

Syntax* Parser::option() { return scoped(&Parser::bare_option); }

// option = (ELSE | expression {, expression}), process
Syntax* Parser::bare_option() {
  const Token& first = peek();
  const Syntax* values = accept("ELSE") ? make(Kind::list, first) : list(",", &Parser::expression);
  end_line();
  return make(Kind::option, first, {values, indented(first.indent, &Parser::process)});
}

Syntax* Parser::alternative() { return scoped(&Parser::bare_alternative); }

// alternative = alternation | (expression &)? (input | SKIP), process
Syntax* Parser::bare_alternative() {
  const Token& first = peek();
  if (first.is("ALT") || (first.is("PRI") && next_[1].is("ALT"))) {
    return construct(Kind::alternation, &Parser::alternative);
  }
  const Syntax* condition = nullptr;
  const Syntax* channel = peek().is("SKIP") ? nullptr : expression();
  if (channel != nullptr && accept_continuing("&")) {
    condition = channel;
    channel = peek().is("SKIP") ? nullptr : operand();
  }
  const Syntax* event = channel == nullptr ? bare_process() : input(channel, first.indent);
  const bool holds_processes = event->kind == Kind::case_input && event->modified;
  const Syntax* body = holds_processes ? nullptr : indented(first.indent, &Parser::process);
  return make(Kind::guard, first, {condition, event, body});
}

// processor = PROCESSOR expression name?, process
Syntax* Parser::processor() {
  const Token& keyword = take();
  Syntax* node = make(Kind::processor, keyword, {expression()});
  node->parts.push_back(peek().kind == Token::Kind::name ? name() : nullptr);
  end_line();
  node->parts.push_back(indented(keyword.indent, &Parser::process));
  return node;
}

// assembly line = : name | mnemonic {operand} | LDLABELDIFF : name - : name
Syntax* Parser::assembly_line() {
  Syntax* line = peek().is(":") ? assembly_operand() : make(Kind::instruction, take());
  if (line->kind == Kind::instruction && peek().kind != Token::Kind::newline) {
    separated(*line, line->text() == "LDLABELDIFF" ? "-" : ",", &Parser::assembly_operand);
  }
  end_line();
  return line;
}

// assembly operand = : name | -? . name | ADDRESSOF operand | expression
Syntax* Parser::assembly_operand() {
  if (accept(":")) return make(Kind::label, expect_name());
  if (accept(".")) return make(Kind::frame_name, expect_name());
  const Token& first = peek();
  if (accept("ADDRESSOF")) return make(Kind::unary, first, {operand()});
  if (!peek().is("-") || !next_[1].is(".")) return expression();
  take();
  Syntax* negated = assembly_operand();
  negated->modified = true;
  return negated;
}

}  // namespace trigsim::toolchain
