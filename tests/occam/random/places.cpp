#include "tests/occam/random/generator.hpp"

namespace trigsim::random_programs {
namespace {

Place whole(const Name& name) {
  return {name.text, [cells = name.cells] { return *cells; }, name.is_constant};
}

Cells part(Cells cells, Value from, Value count) {
  require(from >= 0 && count >= 0 && from + count <= cells.size());
  return cells.subspan(static_cast<std::size_t>(from), static_cast<std::size_t>(count));
}

}  // namespace

std::optional<Name> Generator::find(const Scope& scope,
                                    const std::function<bool(const Name&)>& suits) {
  // The latest names are the likeliest, since they have the least time to be used.
  std::vector<const Name*> suitable;
  for (const Name& name : scope.names) {
    if (suits(name)) suitable.push_back(&name);
  }
  if (suitable.empty()) return std::nullopt;
  return random_.chance(0.3) ? *suitable.back() : *pick(suitable);
}

std::optional<Name> Generator::variable(const Scope& scope, Type type, bool is_array) {
  return find(scope, [&](const Name& name) {
    return name.is_writable && name.type == type && (name.dimensions > 0 || !is_array);
  });
}

Place Generator::element(const Scope& scope, const Name& name, int depth) {
  return name.dimensions == 0 ? whole(name) : subscript(scope, array(scope, name, depth), 1, depth);
}

Place Generator::subscript(const Scope& scope, const Place& array, std::size_t step, int depth) {
  const Expression index = below(scope, array.cells().size() / step, depth);
  return {
      fmt::format("{}[{}]", array.text, index.text),
      [step, cells = array.cells, at = index.value] { return part(cells(), at() * step, step); },
      array.is_constant && index.is_constant};
}

Place Generator::array(const Scope& scope, const Name& name, int depth) {
  Place row =
      name.dimensions == 1 ? whole(name) : subscript(scope, whole(name), name.columns, depth);
  if (random_.chance(0.7)) return row;
  return segment(scope, row, below(scope, row.cells().size() + 1, depth), depth);
}

Place Generator::segment(const Scope& scope, const Place& array, const Expression& count,
                         int depth) {
  const std::size_t size = array.cells().size();
  const Expression from =
      below(scope, size - part(array.cells(), 0, count.value()).size() + 1, depth);
  return {fmt::format("[{} FROM {} FOR {}]", array.text, from.text, count.text),
          [cells = array.cells, from = from.value, count = count.value] {
            return part(cells(), from(), count());
          },
          array.is_constant && from.is_constant && count.is_constant};
}

Place Generator::array_value(const Scope& scope, Type type, int depth) {
  const std::optional<Name> name =
      find(scope, [&](const Name& any) { return any.type == type && any.dimensions > 0; });
  if (name && random_.chance(0.7)) return array(scope, *name, depth);
  std::vector<Expression> items(1 + random_.below(4));
  const bool is_literal = depth <= 0 || random_.chance(0.4);
  for (Expression& item : items)
    item = is_literal ? literal(type, any_value(type)) : expression(scope, type, depth - 1);
  return {'[' + listed(items) + ']',
          [items, cells = allocate(items.size())] {
            copy_cells(values_of(items), cells);
            return cells;
          },
          std::ranges::all_of(items, &Expression::is_constant)};
}

}  // namespace trigsim::random_programs
