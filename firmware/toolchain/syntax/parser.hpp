#pragma once

#include <initializer_list>

#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/source/scoped_value.hpp"
#include "firmware/toolchain/syntax/lexer.hpp"
#include "firmware/toolchain/syntax/syntax.hpp"

namespace trigsim::toolchain {

// Recursive descent, a function to a rule. A rule for whole lines starts at the first token of a
// line and consumes the last newline.
class Parser {
 public:
  Parser(std::span<const Token> tokens, std::deque<Syntax>& nodes, Diagnostics& diagnostics)
      : next_(tokens.data()), nodes_(nodes), diagnostics_(diagnostics) {}

  const Syntax& file();

 private:
  using Kind = Syntax::Kind;
  using Rule = Syntax* (Parser::*)();

  // parser.cpp: tokens, lines and indentation
  const Token& peek() const { return *next_; }
  const Token& take();
  bool accept(std::string_view word);
  const Token& expect(std::string_view word);
  const Token& expect_name();
  // For the tokens after which a line may be broken.
  bool accept_continuing(std::string_view word);
  void continue_line();
  void end_line();
  Syntax* make(Kind kind, const Token& token, std::initializer_list<const Syntax*> parts = {});
  void separated(Syntax& into, std::string_view separator, Rule item);
  Syntax* list(std::string_view separator, Rule item);
  void block(Syntax& into, int outer_indent, Rule item);
  void recovering(Syntax& into, int indent, Rule item);
  Syntax* indented(int outer_indent, Rule item);
  Syntax* scoped(Rule item);
  [[nodiscard]] ScopedValue<int> nest(int levels = 1);

  // parse_specifications.cpp
  bool at_type() const;
  bool at_specification() const;
  Syntax* type();
  Syntax* protocol_item();
  Syntax* specification();
  Syntax* abbreviation(const Syntax* type, const Token& name, bool is_value);
  Syntax* routine(int indent, const Syntax* results);
  Syntax* formals();
  Syntax* protocol(int indent);
  Syntax* protocol_case();
  Syntax* placement();
  Syntax* pragma();
  void closing_colon(int indent, const Token& name);

  // parse_expressions.cpp
  Syntax* name();
  Syntax* expression();
  Syntax* operand();
  Syntax* primary();
  Syntax* bracketed();
  Syntax* call(const Token& name);
  Syntax* value_process();
  Syntax* valof();

  // parse_processes.cpp
  Syntax* process();
  Syntax* bare_process();
  Syntax* construct(Kind kind, Rule component);
  Syntax* action();
  Syntax* input(const Syntax* channel, int indent);
  Syntax* transfer();
  Syntax* tagged_list();
  Syntax* variant();
  Syntax* bare_variant();
  Syntax* choice();
  Syntax* bare_choice();
  Syntax* option();
  Syntax* bare_option();
  Syntax* alternative();
  Syntax* bare_alternative();
  Syntax* processor();
  Syntax* assembly_line();
  Syntax* assembly_operand();

  const Token* next_;
  std::deque<Syntax>& nodes_;
  Diagnostics& diagnostics_;
  int depth_ = 0;
};

}  // namespace trigsim::toolchain
