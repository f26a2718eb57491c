#include <algorithm>

#include "firmware/toolchain/check/checker.hpp"
#include "firmware/toolchain/check/fold.hpp"

namespace trigsim::toolchain {

const Expr& Checker::name(const Syntax& syntax) {
  if (syntax.text() == "TARGET.HAS.FPU")
    return make(Expr::Kind::has_fpu, &bool_type, syntax.where());
  Symbol& symbol = lookup(*syntax.token);
  if (symbol.kind == Symbol::Kind::constant) {
    Expr& copy = tree_.expressions.emplace_back(*symbol.definition);
    copy.where = syntax.where();
    return copy;
  }
  if (symbol.type == nullptr)
    fail(syntax.where(), "{} is not a variable, value or channel", symbol.name);
  symbol.is_used = true;
  Expr& expr = make(Expr::Kind::name, symbol.type, syntax.where());
  expr.symbol = &symbol;
  return expr;
}

const Expr& Checker::array(const Syntax& syntax, const Type* hint) {
  const Expr& expr = expression(syntax, hint);
  if (!expr.type->is_array()) fail(expr.where, "this is {}, not an array", expr.type->name());
  return expr;
}

const Expr& Checker::subscript(const Syntax& syntax, const Type* hint) {
  const bool hints_table = hint != nullptr && syntax[0].kind != Syntax::Kind::name;
  const Expr& whole =
      array(syntax[0], hints_table ? &array_of(*hint, Type::open, syntax.where()) : nullptr);
  const Expr& index = typed(syntax[1], int_type);
  const Type& element = *whole.type->element;
  if (index.is_constant()) {
    const int length = whole.type->length;
    if (index.bits < 0 || (length != Type::open && index.bits >= length)) {
      if (!is_unreachable_)
        fail(index.where, "{} has no element {}", whole.type->name(), index.bits);
    } else if (whole.is_constant()) {
      return from_bytes(element, whole.data.substr(index.bits * *element.bytes()), whole.where);
    }
  }
  return make(Expr::Kind::subscript, &element, whole.where, {&whole, &index});
}

const Expr& Checker::segment(const Syntax& syntax, const Type* hint) {
  const Location where = syntax.where();
  const Expr& whole = array(syntax[0], hint);
  const Expr& from =
      syntax.parts[1] == nullptr ? scalar(int_type, 0, where) : typed(syntax[1], int_type);
  const Expr& count = syntax.parts[2] == nullptr
                          ? operation(Operator::subtract, size(whole, where), from, where)
                          : typed(syntax[2], int_type);
  // An operand that is not constant has no bits set.
  const int length = whole.type->length;
  const bool fits = from.bits >= 0 && count.bits >= 0 &&
                    (length == Type::open || from.bits + count.bits <= length);
  if (!fits && !is_unreachable_)
    fail(where, "this segment does not lie within {}", whole.type->name());

  const Type& element = *whole.type->element;
  const Type& part =
      array_of(element, fits && count.is_constant() ? count.bits : Type::open, where);
  if (fits && whole.is_constant() && from.is_constant() && count.is_constant()) {
    return from_bytes(part, whole.data.substr(from.bits * *element.bytes()), where);
  }
  return make(Expr::Kind::segment, &part, where, {&whole, &from, &count});
}

const Expr& Checker::table(const Syntax& syntax, const Type* hint) {
  const Type* element = hint != nullptr && hint->is_array() ? hint->element : nullptr;
  std::vector<const Expr*> items;
  for (const Syntax* item : syntax.parts) {
    items.push_back(items.empty() ? &expression(*item, element) : &typed(*item, *element));
    element = items.size() == 1 ? items[0]->type : &refined(*element, *items.back()->type);
  }
  if (!element->count()) fail(syntax.where(), "the elements of a table need a constant size");
  const Type& whole = array_of(*element, std::ssize(items), syntax.where());
  if (!std::ranges::all_of(items, &Expr::is_constant)) {
    return make(Expr::Kind::table, &whole, syntax.where(), std::move(items));
  }
  constexpr std::int64_t largest_constant = 16 << 20;
  if (*whole.bytes() > largest_constant) fail(syntax.where(), "this table exceeds 16 MiB");
  std::string& bytes = tree_.texts.emplace_back();
  for (const Expr* item : items) bytes += to_memory(*item);
  return from_bytes(whole, bytes, syntax.where());
}

const Expr& Checker::size(const Expr& array, Location where) {
  if (array.type->length != Type::open) return scalar(int_type, array.type->length, where);
  return make(Expr::Kind::size, &int_type, where, {&array});
}

const Expr& Checker::variable(const Syntax& syntax) {
  const Expr& expr = expression(syntax);
  require_variable(expr);
  return expr;
}

void Checker::require_variable(const Expr& expr) {
  const Symbol* root = expr.root();
  if (root == nullptr) fail(expr.where, "this is a value, where a variable is needed");
  if (root->kind == Symbol::Kind::index)
    fail(expr.where, "{} is a replicator's index, so it cannot be changed", root->name);
  if (root->is_value) fail(expr.where, "{} is a VAL, so it cannot be changed", root->name);
  if (!expr.type->is_data())
    fail(expr.where, "this is {}, where a variable is needed", expr.type->name());
}

// For what is about to be reached through its address.
void Checker::require_reference(const Expr& expr) {
  if (!expr.type->is_data()) return;
  require_variable(expr);
  expr.root()->is_written_as_bytes = true;
}

}  // namespace trigsim::toolchain
