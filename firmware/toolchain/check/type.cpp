#include "firmware/toolchain/check/type.hpp"

#include <algorithm>

namespace trigsim::toolchain {
namespace {

struct Primitive {
  std::string_view keyword;
  int bytes;
  Type type;
};

// In the order of Type::Kind.
constexpr auto primitives = std::to_array<Primitive>({
    {"BOOL", 1, bool_type},
    {"BYTE", 1, byte_type},
    {"INT16", 2, {Type::Kind::int16}},
    {"INT32", 4, {Type::Kind::int32}},
    {"INT", 4, int_type},
    {"INT64", 8, int64_type},
    {"REAL32", 4, real32_type},
    {"REAL64", 8, real64_type},
    {"TIMER", 0, {Type::Kind::timer}},
});

std::string name_of(const Protocol& protocol) {
  if (!protocol.name.empty()) return std::string(protocol.name);
  if (protocol.kind == Protocol::Kind::any) return "ANY";
  const ProtocolItem& item = protocol.items[0];
  return (item.count == nullptr ? "" : item.count->name() + "::") + item.type->name();
}

bool matches(const Protocol& a, const Protocol& b) {
  if (a.kind == Protocol::Kind::any || b.kind == Protocol::Kind::any) return true;
  // A file that is included twice declares the same protocols both times.
  return name_of(a) == name_of(b) && (a.name.empty() || a.where == b.where);
}

}  // namespace

std::optional<std::int64_t> Type::count() const {
  if (!is_array()) return 1;
  const std::optional<std::int64_t> inner = element->count();
  if (length == open || !inner) return std::nullopt;
  return length * *inner;
}

std::optional<std::int64_t> Type::bytes() const {
  const std::optional<std::int64_t> elements = count();
  return elements ? std::optional(*elements * base_bytes()) : std::nullopt;
}

int Type::base_bytes() const {
  if (element != nullptr) return element->base_bytes();
  return kind == Kind::channel ? 4 : primitives[static_cast<std::size_t>(kind)].bytes;
}

std::int64_t Type::lowest() const { return kind <= Kind::byte ? 0 : -highest() - 1; }

std::int64_t Type::highest() const {
  if (kind <= Kind::byte) return kind == Kind::byte ? 255 : 1;
  return INT64_MAX >> (64 - 8 * base_bytes());
}

std::string Type::name() const {
  switch (kind) {
    case Kind::array:
      return '[' + (length == open ? "" : std::to_string(length)) + ']' + element->name();
    case Kind::port: return "PORT OF " + element->name();
    case Kind::channel: return "CHAN OF " + name_of(*protocol);
    default: return std::string(primitives[static_cast<std::size_t>(kind)].keyword);
  }
}

const Type& primitive_type(std::string_view keyword) {
  return std::ranges::find(primitives, keyword, &Primitive::keyword)->type;
}

bool matches(const Type& a, const Type& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == Type::Kind::channel) return matches(*a.protocol, *b.protocol);
  if (a.length != b.length && a.length != Type::open && b.length != Type::open) return false;
  return a.element == nullptr || matches(*a.element, *b.element);
}

}  // namespace trigsim::toolchain
