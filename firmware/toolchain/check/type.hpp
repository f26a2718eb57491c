#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "firmware/toolchain/source/location.hpp"

namespace trigsim::toolchain {

struct Protocol;

struct Type {
  enum class Kind : std::uint8_t {
    boolean,
    byte,
    int16,
    int32,
    integer,
    int64,
    real32,
    real64,
    timer,
    channel,
    port,
    array,
  };
  static constexpr int open = -1;  // a length that is known only at run time

  Kind kind;
  const Type* element = nullptr;  // of an array or a port
  int length = 0;
  const Protocol* protocol = nullptr;

  bool is(Kind other) const { return kind == other; }
  bool is_array() const { return kind == Kind::array; }
  bool is_integer() const { return kind >= Kind::byte && kind <= Kind::int64; }
  bool is_real() const { return kind == Kind::real32 || kind == Kind::real64; }
  bool is_scalar() const { return kind <= Kind::real64; }
  bool is_long() const { return kind == Kind::int64 || kind == Kind::real64; }
  bool is_data() const { return base().is_scalar(); }
  // What is left after all subscripts.
  const Type& base() const { return is_array() ? element->base() : *this; }
  // How many of the base type it holds, and their bytes. Nothing when a length is open.
  std::optional<std::int64_t> count() const;
  std::optional<std::int64_t> bytes() const;
  // Of the base type. A channel in an array is a pointer, and a timer takes no room.
  int base_bytes() const;
  // Of BOOL and the integers.
  std::int64_t lowest() const;
  std::int64_t highest() const;
  std::string name() const;
};

inline constexpr Type bool_type{Type::Kind::boolean};
inline constexpr Type byte_type{Type::Kind::byte};
inline constexpr Type int_type{Type::Kind::integer};
inline constexpr Type int64_type{Type::Kind::int64};
inline constexpr Type real32_type{Type::Kind::real32};
inline constexpr Type real64_type{Type::Kind::real64};

const Type& primitive_type(std::string_view keyword);

// Whether a value of one can stand for the other. Open lengths and ANY match everything.
bool matches(const Type& a, const Type& b);

struct ProtocolItem {
  const Type* type;
  const Type* count = nullptr;  // of a counted array
};

struct Protocol {
  enum class Kind : std::uint8_t { any, sequence, variant };
  struct Case {
    std::string_view tag;
    std::vector<ProtocolItem> items;
  };

  Kind kind = Kind::any;
  std::string_view name;  // empty for a simple protocol
  Location where;
  std::vector<ProtocolItem> items;
  std::vector<Case> cases;
};

}  // namespace trigsim::toolchain
