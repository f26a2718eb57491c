#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/system/network/call_stack.hpp"

namespace trigsim {

// Something in a node's memory that has an occam type.
struct Object {
  std::string name;
  std::string type;  // such as "[4]INT"
  Word address = 0;
  bool holds_pointers = false;  // to its channels
};

// The variables of the innermost routine in `stack`, in the order of their declaration.
std::vector<Object> local_variables(std::span<const Activation> stack, const Memory& memory);

// A name with any constant subscripts, such as "grid[2][3]", as the nearest level knows it.
// Throws InputError.
Object find_object(std::string_view text, std::span<const Activation> stack, const Memory& memory);

// Zero when only known at run time.
Word size_of(std::string_view type);

// As occam writes it. A long array is cut short.
std::string value_text(const Object& object, const Memory& memory);

// A decimal number, or a hexadecimal one after # or 0x. Throws InputError.
Word parse_word(std::string_view text);

}  // namespace trigsim
