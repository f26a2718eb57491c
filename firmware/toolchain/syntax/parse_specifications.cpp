#include "firmware/toolchain/syntax/parser.hpp"

namespace trigsim::toolchain {
namespace {

bool is_data_type(const Token& token) {
  return token.is_any("INT", "BYTE", "BOOL", "INT16", "INT32", "INT64", "REAL32", "REAL64");
}

bool is_name(const Token& token) { return token.kind == Token::Kind::name; }

const Token* after_brackets(const Token* token) {
  for (int open = 0; token->is("[") || (open > 0 && token->kind != Token::Kind::end); ++token) {
    if (token->is("[")) ++open;
    if (token->is("]")) --open;
  }
  return token;
}

}  // namespace

bool Parser::at_type() const {
  const Token& base = *after_brackets(next_);
  return is_data_type(base) || base.is_any("CHAN", "TIMER", "PORT");
}

bool Parser::at_specification() const {
  if (is_name(peek())) return next_[1].is_any("IS", "RETYPES");
  if (peek().kind == Token::Kind::directive) return true;
  if (peek().is_any("VAL", "PROC", "INLINE", "PROTOCOL", "PLACE")) return true;
  if (!at_type()) return false;
  if (!is_data_type(peek())) return true;
  // A conversion also starts with a type.
  const Token* token = next_ + 1;
  if (token->is_any("FUNCTION", "INLINE", ",")) return true;
  while (is_name(*token) && token[1].is(","))
    token += token[2].kind == Token::Kind::newline ? 3 : 2;
  return is_name(*token) && token[1].is_any(":", "IS", "RETYPES");
}

// type = [ expression? ] type | CHAN OF protocol | PORT OF type | TIMER | data type
Syntax* Parser::type() {
  const auto deeper = nest();
  const Token& first = peek();
  if (accept("[")) {
    const Syntax* length = peek().is("]") ? nullptr : expression();
    expect("]");
    return make(Kind::array_type, first, {length, type()});
  }
  if (accept("CHAN")) {
    accept("OF");
    return make(Kind::channel_type, first, {is_name(peek()) ? name() : protocol_item()});
  }
  if (accept("PORT")) {
    expect("OF");
    return make(Kind::port_type, first, {type()});
  }
  if (!is_data_type(first) && !first.is("TIMER")) fail_expecting("a type", first);
  return make(Kind::primitive_type, take());
}

// protocol item = ANY | type | type :: type
Syntax* Parser::protocol_item() {
  if (peek().is("ANY")) return make(Kind::any_protocol, take());
  Syntax* first = type();
  return accept_continuing("::") ? make(Kind::counted, *first->token, {first, type()}) : first;
}

Syntax* Parser::specification() {
  const int indent = peek().indent;
  if (peek().kind == Token::Kind::directive) return pragma();
  if (peek().is("PROTOCOL")) return protocol(indent);
  if (peek().is("PLACE")) return placement();
  if (peek().is_any("PROC", "INLINE")) return routine(indent, make(Kind::list, peek()));
  if (!at_specification() && !at_type()) fail_expecting("a declaration or a PROC", peek());

  const bool is_value = accept("VAL");
  const Syntax* specifier = is_name(peek()) ? nullptr : type();
  if (!is_value && peek().is_any(",", "FUNCTION", "INLINE")) {
    Syntax* results = make(Kind::list, peek(), {specifier});
    if (accept_continuing(",")) separated(*results, ",", &Parser::type);
    return routine(indent, results);
  }
  if (is_value || (is_name(peek()) && next_[1].is_any("IS", "RETYPES"))) {
    return abbreviation(specifier, expect_name(), is_value);
  }
  // declaration = type name {, name} :
  Syntax* declaration = make(Kind::declaration, peek(), {specifier});
  separated(*declaration, ",", &Parser::name);
  expect(":");
  end_line();
  return declaration;
}

// abbreviation = VAL? type? name (IS | RETYPES) expression :
Syntax* Parser::abbreviation(const Syntax* type, const Token& name, bool is_value) {
  const bool retypes = accept("RETYPES");
  if (!retypes) expect("IS");
  if (retypes && type == nullptr) fail(name.where, "RETYPES needs a type before the name");
  continue_line();
  Syntax* node = make(retypes ? Kind::retyping : Kind::abbreviation, name, {type, expression()});
  node->modified = is_value;
  continue_line();
  expect(":");
  end_line();
  return node;
}

// routine = INLINE? PROC name formals, process, :
//         | types INLINE? FUNCTION name formals (, value process, : | IS expressions :)
Syntax* Parser::routine(int indent, const Syntax* results) {
  const bool is_inline = accept("INLINE");
  const bool is_function = !results->parts.empty();
  expect(is_function ? "FUNCTION" : "PROC");
  const Token& name = expect_name();
  Syntax* node = make(Kind::routine, name, {formals(), results});
  node->modified = is_inline;
  if (is_function && accept_continuing("IS")) {
    node->parts.push_back(make(Kind::valof, name, {nullptr, list(",", &Parser::expression)}));
    continue_line();
    expect(":");
    end_line();
    return node;
  }
  end_line();
  node->parts.push_back(indented(indent, is_function ? &Parser::value_process : &Parser::process));
  closing_colon(indent, name);
  return node;
}

// formals = ( {VAL? type name {, name}} )
Syntax* Parser::formals() {
  Syntax* all = make(Kind::list, expect("("));
  continue_line();
  if (accept(")")) return all;
  const Syntax* specifier = nullptr;
  bool is_value = false;
  do {
    if (specifier == nullptr || !is_name(peek())) {
      is_value = accept("VAL");
      specifier = type();
    }
    Syntax* formal = make(Kind::formal, expect_name(), {specifier});
    formal->modified = is_value;
    all->parts.push_back(formal);
  } while (accept_continuing(","));
  continue_line();
  expect(")");
  return all;
}

// protocol = PROTOCOL name IS item {; item} :  |  PROTOCOL name, CASE, {protocol case}, :
Syntax* Parser::protocol(int indent) {
  take();
  const Token& name = expect_name();
  if (accept_continuing("IS")) {
    Syntax* node = make(Kind::protocol, name);
    separated(*node, ";", &Parser::protocol_item);
    expect(":");
    end_line();
    return node;
  }
  end_line();
  Syntax* node = make(Kind::variant_protocol, name);
  const int case_indent = expect("CASE").indent;
  end_line();
  block(*node, case_indent, &Parser::protocol_case);
  closing_colon(indent, name);
  return node;
}

// protocol case = tag {; item}
Syntax* Parser::protocol_case() {
  Syntax* items = make(Kind::list, expect_name());
  if (accept_continuing(";")) separated(*items, ";", &Parser::protocol_item);
  end_line();
  return items;
}

// placement = PLACE element (AT expression | (IN | AT) (WORKSPACE | VECSPACE)) :
Syntax* Parser::placement() {
  take();
  const Syntax* element = operand();
  const Token& preposition = accept("IN") ? next_[-1] : expect("AT");
  const bool names_space = peek().is_any("WORKSPACE", "VECSPACE");
  if (!names_space && preposition.is("IN")) fail_expecting("WORKSPACE or VECSPACE", peek());
  Syntax* node = names_space ? make(Kind::placement, take(), {element, nullptr})
                             : make(Kind::placement, preposition, {element, expression()});
  expect(":");
  end_line();
  return node;
}

// pragma = #PRAGMA (SHARED | PERMITALIASES) name {, name}; others mean nothing to this compiler
Syntax* Parser::pragma() {
  take();
  Syntax* node = make(Kind::pragma, expect_name());
  if (node->text() == "SHARED" || node->text() == "PERMITALIASES") {
    separated(*node, ",", &Parser::name);
  } else {
    while (peek().kind != Token::Kind::newline) take();
  }
  end_line();
  return node;
}

void Parser::closing_colon(int indent, const Token& name) {
  if (!peek().is(":") || peek().indent != indent) {
    fail_expecting(fmt::format("the ':' that ends {}, aligned with its start", name.text), peek());
  }
  take();
  end_line();
}

}  // namespace trigsim::toolchain
