#include <algorithm>

#include "firmware/toolchain/check/checker.hpp"

namespace trigsim::toolchain {
namespace {

constexpr std::int64_t largest_array_bytes = 1 << 30;
constexpr int most_dimensions = 32;
constexpr std::size_t most_tags = 256;

// An open length counts as one, so that no product of lengths can overflow.
std::int64_t least_bytes(const Type& type) {
  if (!type.is_array()) return std::max(type.base_bytes(), 1);
  return std::max(type.length, 1) * least_bytes(*type.element);
}

}  // namespace

const Type& Checker::type(const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::primitive_type) return primitive_type(syntax.text());
  if (syntax.kind == Syntax::Kind::array_type) {
    if (syntax.parts[0] == nullptr) return array_of(type(syntax[1]), Type::open, syntax.where());
    const std::int64_t length = constant(syntax[0]);
    if (length < 0) fail(syntax[0].where(), "an array cannot have {} elements", length);
    return array_of(type(syntax[1]), length, syntax.where());
  }
  if (syntax.kind == Syntax::Kind::port_type) {
    const Type& element = type(syntax[0]);
    if (!element.is_data() || !element.count())
      fail(syntax.where(), "a PORT holds data of a fixed size");
    return tree_.types.emplace_back(Type{.kind = Type::Kind::port, .element = &element});
  }
  if (syntax.kind != Syntax::Kind::channel_type) fail(syntax.where(), "expected a type");

  const Protocol* carried = nullptr;
  if (syntax[0].kind == Syntax::Kind::name) {
    const Symbol& symbol = lookup(*syntax[0].token);
    if (symbol.kind != Symbol::Kind::protocol)
      fail(syntax[0].where(), "{} is not a PROTOCOL", symbol.name);
    carried = symbol.protocol;
  } else {
    carried = &protocol(syntax.parts);
  }
  return tree_.types.emplace_back(Type{.kind = Type::Kind::channel, .protocol = carried});
}

const Type& Checker::array_of(const Type& element, std::int64_t length, Location where) {
  int dimensions = 1;
  for (const Type* level = &element; level->is_array(); level = level->element) ++dimensions;
  if (dimensions > most_dimensions)
    fail(where, "an array has {} dimensions at most", most_dimensions);
  if (length * least_bytes(element) > largest_array_bytes) fail(where, "this array exceeds 1 GiB");
  return tree_.types.emplace_back(Type{Type::Kind::array, &element, static_cast<int>(length)});
}

// `declared`, with the open lengths that `actual` knows filled in.
const Type& Checker::refined(const Type& declared, const Type& actual) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the tree owns it
  if (!declared.is_array()) return declared;
  const int length = declared.length == Type::open ? actual.length : declared.length;
  return tree_.types.emplace_back(
      Type{Type::Kind::array, &refined(*declared.element, *actual.element), length});
}

Protocol& Checker::protocol(Items items) {
  Protocol& protocol = tree_.protocols.emplace_back();
  if (items.size() == 1 && items[0]->kind == Syntax::Kind::any_protocol) return protocol;
  protocol.kind = Protocol::Kind::sequence;
  for (const Syntax* item : items) protocol.items.push_back(protocol_item(*item));
  return protocol;
}

ProtocolItem Checker::protocol_item(const Syntax& syntax) {
  if (syntax.kind != Syntax::Kind::counted) {
    const Type& carried = type(syntax);
    if (!carried.is_data() || !carried.count()) {
      fail(syntax.where(),
           "a channel carries data of a fixed size, or a counted array such as INT::[]BYTE");
    }
    return {&carried};
  }
  const ProtocolItem item{.type = &type(syntax[1]), .count = &type(syntax[0])};
  if (!item.count->is_integer()) fail(syntax.where(), "a count is an integer or a BYTE");
  if (!item.type->is_data() || item.type->length != Type::open || !item.type->element->count()) {
    fail(syntax[1].where(), "a counted array has only its first length open, as in []INT");
  }
  return item;
}

void Checker::protocol_definition(const Syntax& syntax) {
  const bool is_variant = syntax.kind == Syntax::Kind::variant_protocol;
  Protocol& defined = is_variant ? tree_.protocols.emplace_back() : protocol(syntax.parts);
  defined.name = syntax.text();
  defined.where = syntax.where();
  if (is_variant) {
    defined.kind = Protocol::Kind::variant;
    if (syntax.parts.size() > most_tags)
      fail(syntax.where(), "a protocol has {} tags at most", most_tags);
    for (const Syntax* items : syntax.parts) {
      if (std::ranges::count(defined.cases, items->text(), &Protocol::Case::tag) > 0) {
        fail(items->where(), "the protocol already has the tag {}", items->text());
      }
      Protocol::Case tagged{items->text()};
      for (const Syntax* item : items->parts) tagged.items.push_back(protocol_item(*item));
      defined.cases.push_back(std::move(tagged));
    }
    for (const Syntax* items : syntax.parts)
      declare(Symbol::Kind::tag, *items->token).protocol = &defined;
  }
  declare(Symbol::Kind::protocol, *syntax.token).protocol = &defined;
}

}  // namespace trigsim::toolchain
