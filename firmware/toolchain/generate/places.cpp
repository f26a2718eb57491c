#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {

using Ref = const Node*;

Place Generator::place(const Expr& expr) {
  if (expr.type->is(Type::Kind::channel)) {
    const std::optional<Element> element = first_element(expr);
    if (const Placement* placed = element ? placement(*element) : nullptr) {
      return {.type = expr.type, .value = {constant(min_int + 4 * Word(placed->word))}};
    }
  }
  switch (expr.kind) {
    case Expr::Kind::name: return places_.at(expr.symbol);
    case Expr::Kind::subscript: return subscript(expr);
    case Expr::Kind::segment: return segment(expr);
    case Expr::Kind::table: return table(expr);
    case Expr::Kind::port_contents: return place_of(*expr.type, place(expr[0]).address);
    default: break;
  }
  if (expr.type->is_array()) return place_of(*expr.type, data(std::string(expr.data)));
  return {.type = expr.type, .value = value(expr)};
}

// For a type without open lengths.
Place Generator::place_of(const Type& type, Ref address) {
  Place place{&type, address};
  for (const Type* level = &type; level->is_array(); level = level->element) {
    place.lengths.push_back(constant(level->length));
  }
  return place;
}

Place Generator::subscript(const Expr& expr) {
  Place array = place(expr[0]);
  advance(array, bounded(word(expr[1]), array.lengths[0]));
  array.lengths.erase(array.lengths.begin());
  array.type = expr.type;
  if (array.lengths.empty() && array.channel_words != nullptr) {
    return {.type = expr.type, .value = {array.channel_words}};
  }
  return array;
}

Place Generator::segment(const Expr& expr) {
  Place array = place(expr[0]);
  const Ref positions = nodes_.sum(array.lengths[0], constant(1));
  const Ref from = word(expr[1]);
  Ref count = word(expr[2]);
  if (count->is_constant()) {
    stack_.check(bounded(count, positions));
  } else {
    count = stack_.stable(bounded(count, positions));
  }
  advance(array, from->is(0) ? from : bounded(from, nodes_.difference(positions, count)));
  array.lengths[0] = count;
  array.type = expr.type;
  return array;
}

Place Generator::table(const Expr& expr) {
  Place whole = place_of(*expr.type, storage(*expr.type, Symbol::Space::workspace));
  const Type& element = *expr.type->element;
  for (std::size_t index = 0; index < expr.operands.size() && whole.address != nullptr; ++index) {
    const Scope temporaries(workspace_);
    assign(place_of(element, nodes_.offset(whole.address, std::int64_t(index) * *element.bytes())),
           expr[index]);
  }
  return whole;
}

// Moves the start of the array on by `index` elements.
void Generator::advance(Place& array, Ref index) {
  const int unit = array.type->base_bytes() % 4 == 0 ? 4 : 1;
  const Ref stride = bytes_of(array, 1, unit);
  for (Ref* address : {&array.address, &array.channel_words}) {
    if (*address != nullptr) *address = nodes_.element(*address, index, stride, unit);
  }
}

Ref Generator::bytes_of(const Place& place, std::size_t first_dimension, int unit) {
  Ref size = constant(place.type->base_bytes() / unit);
  for (std::size_t dimension = place.lengths.size(); dimension > first_dimension; --dimension) {
    size = nodes_.product(place.lengths[dimension - 1], size);
  }
  return size;
}

Ref Generator::bounded(Ref index, Ref limit) {
  return target_.range_checks ? nodes_.below(index, limit) : index;
}

void Generator::require_equal(Ref a, Ref b) {
  if (!is_same(a, b)) stack_.check(bounded(nodes_.difference(a, b), constant(1)));
}

// Checks the lengths that `type` fixes.
void Generator::conform(Place& place, const Type& type) {
  const Type* level = &type;
  for (Ref& length : place.lengths) {
    if (level->length != Type::open) {
      require_equal(length, constant(level->length));
      length = constant(level->length);
    }
    level = level->element;
  }
  place.type = &type;
}

const Placement* Generator::placement(const Element& element) {
  for (const Placements* placements : {&processor_.placements, &front_end_.tree().placements}) {
    const auto found = placements->find(element);
    if (found == placements->end()) continue;
    const auto word = static_cast<std::size_t>(found->second.word);
    if (word < object_.link_channels.size()) object_.link_channels[word] = element.name();
    return &found->second;
  }
  return nullptr;
}

}  // namespace trigsim::toolchain
