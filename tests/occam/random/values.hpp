#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// What occam's operators mean. It shares no code with the compiler.
namespace trigsim::random_programs {

// It holds every value of every type exactly.
using Value = long double;

struct Type {
  std::string_view name;
  int bits = 0;

  bool operator==(const Type&) const = default;
  bool is_real() const { return name.starts_with("REAL"); }
  bool is_integer() const { return name.starts_with("INT"); }
  // Of a type that is not real.
  Value lowest() const;
  Value highest() const;
};

constexpr Type boolean{"BOOL", 1};
constexpr Type byte{"BYTE", 8};
constexpr Type word{"INT", 32};
constexpr Type int64{"INT64", 64};
constexpr Type real32{"REAL32", 32};
constexpr Type real64{"REAL64", 64};
inline constexpr std::array all_types{
    boolean, byte, Type{"INT16", 16}, word, Type{"INT32", 32}, int64, real32, real64};

// Thrown for a run-time error. A program with one that is not certain to halt it is dropped.
struct Fault {
  bool is_certain = true;
};

void require(bool holds);

Value operate(std::string_view op, Type type, Value a, Value b);
Value convert(Type to, bool truncates, Value value);

// An integer's value, or the encoding of a real.
std::int64_t bits_of(Type type, Value value);
std::string literal_text(Type type, Value value);

}  // namespace trigsim::random_programs
