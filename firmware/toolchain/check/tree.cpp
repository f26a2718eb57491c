#include "firmware/toolchain/check/tree.hpp"

namespace trigsim::toolchain {

Symbol* Expr::root() const {
  if (kind == Kind::subscript || kind == Kind::segment) return operands[0]->root();
  return kind == Kind::name ? symbol : nullptr;
}

std::vector<const Type*> Expr::result_types() const {
  if (kind == Kind::call) return symbol->routine->results;
  if (kind != Kind::valof) return {type};
  if (operands.size() == 1) return operands[0]->result_types();
  std::vector<const Type*> types;
  types.reserve(operands.size());
  for (const Expr* result : operands) types.push_back(result->type);
  return types;
}

std::string Element::name() const {
  std::string text(symbol->name);
  for (const Type* type = symbol->type; type->is_array(); type = type->element) {
    text += '[' + std::to_string(index / *type->element->count() % type->length) + ']';
  }
  return text;
}

std::optional<Element> first_element(const Expr& expr) {
  if (expr.kind == Expr::Kind::name) {
    const Symbol& symbol = *expr.symbol;
    if (symbol.kind == Symbol::Kind::declared) return Element{&symbol};
    return symbol.source() == nullptr ? std::nullopt : first_element(*symbol.source());
  }
  if (expr.kind != Expr::Kind::subscript && expr.kind != Expr::Kind::segment) return std::nullopt;
  std::optional<Element> element = first_element(expr[0]);
  const std::optional<std::int64_t> stride = expr[0].type->element->count();
  if (!element || !stride || !expr[1].is_constant()) return std::nullopt;
  element->index += static_cast<int>(expr[1].bits * *stride);
  return element;
}

}  // namespace trigsim::toolchain
