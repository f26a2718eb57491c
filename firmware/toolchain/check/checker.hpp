#pragma once

#include "firmware/toolchain/check/names.hpp"
#include "firmware/toolchain/options.hpp"
#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/source/scoped_value.hpp"
#include "firmware/toolchain/syntax/syntax.hpp"

namespace trigsim::toolchain {

class FrontEnd;

// Resolves names and checks types, and so turns syntax into the tree.
class Checker {
 public:
  Checker(FrontEnd& front_end, Tree& tree, Names& names, Diagnostics& diagnostics, bool is_library)
      : front_end_(front_end),
        tree_(tree),
        names_(names),
        diagnostics_(diagnostics),
        is_library_(is_library) {}

  void predefine(std::string_view name, const Setting& value);
  void program(const Syntax& file);
  void library(const Syntax& file);

 private:
  using Specifications = std::vector<const Symbol*>;
  using Items = std::span<const Syntax* const>;

  // check_types.cpp
  const Type& type(const Syntax& syntax);
  const Type& array_of(const Type& element, std::int64_t length, Location where);
  const Type& refined(const Type& declared, const Type& actual);
  Protocol& protocol(Items items);
  ProtocolItem protocol_item(const Syntax& syntax);
  void protocol_definition(const Syntax& syntax);

  // check_specifications.cpp
  Symbol& declare(Symbol::Kind kind, const Token& name, const Type* type = nullptr);
  Symbol& lookup(const Token& name);
  void specify(Items all, Specifications& into);
  void specification(const Syntax& syntax, Specifications& into);
  void declaration(const Syntax& syntax, Specifications& into);
  void abbreviation(const Syntax& syntax, Specifications& into);
  const Type& retyped(const Type& declared, const Expr& source);
  Symbol& routine(const Syntax& syntax);
  Specifications formals(const Syntax& list);
  void placement(const Syntax& syntax, const Specifications& siblings);
  void place(Element first, const Type& type, Placement placement);

  // check_constants.cpp
  Expr& make(Expr::Kind kind, const Type* type, Location where,
             std::vector<const Expr*> operands = {});
  const Expr& scalar(const Type& type, std::int64_t bits, Location where);
  const Expr& from_bytes(const Type& type, std::string_view bytes, Location where);
  const Expr& text(std::string bytes, Location where);
  const Expr& literal(const Syntax& syntax, const Type* hint, bool negated);
  std::int64_t constant(const Syntax& syntax, const Type& type = int_type);
  const Expr& folded(const Expr& expr, std::optional<std::int64_t> bits, std::string_view fault);

  // check_elements.cpp
  const Expr& name(const Syntax& syntax);
  const Expr& subscript(const Syntax& syntax, const Type* hint);
  const Expr& segment(const Syntax& syntax, const Type* hint);
  const Expr& table(const Syntax& syntax, const Type* hint);
  const Expr& array(const Syntax& syntax, const Type* hint = nullptr);
  const Expr& size(const Expr& array, Location where);
  const Expr& variable(const Syntax& syntax);
  static void require_variable(const Expr& expr);
  static void require_reference(const Expr& expr);

  // check_expressions.cpp
  // `hint` is the type for literals that state none.
  const Expr& expression(const Syntax& syntax, const Type* hint = nullptr);
  const Expr& results(const Syntax& syntax, std::span<const Type* const> hints);
  const Expr& typed(const Syntax& syntax, const Type& wanted);
  static void require_type(const Expr& expr, const Type& wanted);
  const Expr& unary(const Syntax& syntax, const Type* hint);
  const Expr& binary(const Syntax& syntax, const Type* hint);
  const Expr& logical(const Syntax& syntax);
  const Expr& list_comparison(const Syntax& syntax);
  const Expr& comparison(const Token& op, const Expr& left, const Expr& right);
  const Expr& operation(Operator op, const Expr& left, const Expr& right, Location where);
  const Expr& negation(const Expr& operand, Location where);
  const Expr& conversion(const Syntax& syntax);
  const Expr& call(const Syntax& syntax);
  const Expr& valof(const Syntax& syntax, std::span<const Type* const> hints);

  // check_processes.cpp
  Process& make(Process::Kind kind, Location where);
  // Also for choices, guards and options. After a fault, gives SKIP.
  const Process& process(const Syntax& syntax);
  const Process& unguarded_process(const Syntax& syntax);
  Process& construct(Process::Kind kind, const Syntax& syntax);
  const Process& conditioned(Process::Kind kind, const Syntax& syntax);
  const Process& assignment(const Syntax& syntax);
  const Process& selection(const Syntax& syntax);
  const Process& option(const Syntax& syntax);
  const Process& guard(const Syntax& syntax);
  static void require_distinct_options(const Process& selection);
  void require_outside_function(const Syntax& syntax) const;
  [[nodiscard]] ScopedValue<int> nest(Location where, int levels = 1);

  // check_communication.cpp
  const Process& communication(const Syntax& syntax);
  const Process& timer_input(const Syntax& syntax, const Expr& timer);
  const Process& port_access(const Syntax& syntax, const Expr& port);
  const Process& variant(const Syntax& syntax);
  const Expr& tag(const Protocol& protocol, const Token& name);
  std::vector<Transfer> transfers(Items items, const std::vector<ProtocolItem>* protocol,
                                  bool is_input, Location where);

  // check_assembly.cpp
  const Process& assembly(const Syntax& syntax);
  AssemblyLine assembly_line(const Syntax& syntax);
  void direct_operand(const Syntax& syntax, AssemblyLine& line);
  const Expr& register_operand(const Syntax& syntax);

  // check_program.cpp
  void entry(const Syntax& syntax, Specifications around);
  void configuration(const Syntax& syntax, Specifications around);
  void processor(const Syntax& syntax, const Specifications& around);
  const Process& hosted(const Process& body);
  const Expr& reference(const Symbol& symbol);

  FrontEnd& front_end_;
  Tree& tree_;
  Names& names_;
  Diagnostics& diagnostics_;
  bool is_library_;

  const Type* selector_ = nullptr;  // of the CASE or the channel whose options are being checked
  bool is_in_function_ = false;
  bool is_unreachable_ = false;  // so that a constant out of range is no fault
  int depth_ = 0;
  int deepest_ = 0;
  Processor* processor_ = nullptr;
  std::int64_t copies_ = 1;  // that the enclosing PLACED PARs make
  int first_processor_symbol_ = 0;
  Specifications entry_channels_;
};

}  // namespace trigsim::toolchain
