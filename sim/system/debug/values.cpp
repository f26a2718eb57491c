#include "sim/system/debug/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "models/base/input_error.hpp"
#include "models/transputer/layout.hpp"
#include "sim/scenario/spelling.hpp"

namespace trigsim {
namespace {

constexpr Word most_elements_shown = 16;
constexpr Word most_letters_shown = 64;

struct ArrayType {
  std::optional<Word> length;  // nothing when only known at run time
  std::string_view element;
};

std::optional<ArrayType> as_array(std::string_view type) {
  if (!type.starts_with('[')) return std::nullopt;
  const std::size_t close = type.find(']');
  return ArrayType{close == 1 ? std::nullopt : std::optional(parse_word(type.substr(1, close - 1))),
                   type.substr(close + 1)};
}

bool is_printable(std::uint8_t byte) { return byte >= ' ' && byte <= '~'; }

std::string occam_letters(std::span<const std::uint8_t> bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) {
    if (byte == '*' || byte == '"' || byte == '\'') text += '*';
    text += is_printable(byte) ? std::string(1, static_cast<char>(byte))
                               : fmt::format("*#{:02X}", byte);
  }
  return text;
}

std::string scalar_text(std::string_view type, Word address, const Memory& memory) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, memory.read(address, sizeof bits).data(), sizeof bits);
  const auto byte = static_cast<std::uint8_t>(bits);
  const auto word = static_cast<Word>(bits);
  if (type == "BOOL") return byte != 0 ? "TRUE" : "FALSE";
  if (type == "BYTE") {
    return is_printable(byte) ? fmt::format("{} '{}'", byte, occam_letters({&byte, 1}))
                              : fmt::to_string(byte);
  }
  if (type == "INT16") return fmt::to_string(static_cast<std::int16_t>(bits));
  if (type == "INT64") return fmt::to_string(static_cast<std::int64_t>(bits));
  if (type == "REAL32") return fmt::to_string(std::bit_cast<float>(word));
  if (type == "REAL64") return fmt::to_string(std::bit_cast<double>(bits));
  if (type.starts_with("CHAN")) {
    return word == layout::not_process ? "empty" : fmt::format("process #{:08X} waits", word);
  }
  return fmt::to_string(static_cast<std::int32_t>(word));
}

Object object_of(const isa::Variable& variable, Word wptr, const Memory& memory) {
  return {variable.name, variable.type, address_of(variable, wptr, memory),
          variable.holds_pointers};
}

Object element_of(const Object& array, Word index, const Memory& memory) {
  const auto type = as_array(array.type);
  if (!type) throw InputError(array.name + " is not an array");
  if (type->length && index >= *type->length) {
    throw InputError(fmt::format("{} has {} elements", array.name, *type->length));
  }
  const Word size = size_of(type->element);
  if (size == 0) {
    throw InputError(fmt::format("the rows of {} have no fixed size; see its caller", array.name));
  }
  const Word address = array.address + index * size;
  const bool is_pointer = array.holds_pointers && !as_array(type->element);
  return {fmt::format("{}[{}]", array.name, index), std::string(type->element),
          is_pointer ? memory.word(address) : address, array.holds_pointers && !is_pointer};
}

Object find_variable(std::string_view name, std::span<const Activation> stack,
                     const Memory& memory) {
  std::vector<std::string> names;
  for (const Activation& level : stack) {
    for (const isa::Variable& variable : std::views::reverse(level.frame->variables)) {
      if (!variable.scope.contains(level.address)) continue;
      if (variable.name == name) return object_of(variable, level.wptr, memory);
      names.push_back(variable.name);
    }
  }
  throw InputError(
      fmt::format("no variable {} is in scope{}", name,
                  suggestion(name, names, "; some have no memory, such as constants")));
}

}  // namespace

std::vector<Object> local_variables(std::span<const Activation> stack, const Memory& memory) {
  std::vector<Object> objects;
  for (const Activation& level : stack) {
    for (const isa::Variable& variable : std::views::reverse(level.frame->variables)) {
      if (!variable.scope.contains(level.address)) continue;
      objects.push_back(object_of(variable, level.wptr, memory));
    }
    if (!level.is_branch) break;
  }
  std::ranges::reverse(objects);
  return objects;
}

Object find_object(std::string_view text, std::span<const Activation> stack, const Memory& memory) {
  std::size_t open = std::min(text.find('['), text.size());
  Object object = find_variable(trimmed(text.substr(0, open)), stack, memory);
  while (open < text.size()) {
    const std::size_t close = text.find(']', open);
    if (text[open] != '[' || close == std::string_view::npos) {
      throw InputError(fmt::format("{:?} is not a name with subscripts, such as grid[2][3]", text));
    }
    object = element_of(object, parse_word(text.substr(open + 1, close - open - 1)), memory);
    open = close + 1;
  }
  return object;
}

Word size_of(std::string_view type) {
  if (const auto array = as_array(type)) return array->length.value_or(0) * size_of(array->element);
  if (type.starts_with("PORT OF ")) return size_of(type.substr(type.rfind(' ') + 1));
  if (type == "TIMER") return 0;
  if (type == "BOOL" || type == "BYTE") return 1;
  if (type == "INT16") return 2;
  return type == "INT64" || type == "REAL64" ? 8 : 4;
}

std::string value_text(const Object& object, const Memory& memory) {
  const Word address = object.address;
  const auto array = as_array(object.type);
  if (!array) return scalar_text(object.type, address, memory);
  const Word size = size_of(array->element);
  if (!array->length || size == 0) return fmt::format("at #{:08X}", address);
  const bool is_text = array->element == "BYTE";
  const Word shown = std::min(*array->length, is_text ? most_letters_shown : most_elements_shown);
  const std::string_view more = shown < *array->length ? " ..." : "";
  if (is_text) return fmt::format("\"{}\"{}", occam_letters(memory.read(address, shown)), more);
  std::vector<std::string> elements;
  elements.reserve(shown);
  for (Word index = 0; index < shown; ++index) {
    elements.push_back(value_text(element_of(object, index, memory), memory));
  }
  return fmt::format("[{}{}]", fmt::join(elements, ", "), more);
}

Word parse_word(std::string_view text) {
  const std::size_t prefix = text.starts_with('#') ? 1 : text.starts_with("0x") ? 2 : 0;
  Word word = 0;
  const char* end = text.data() + text.size();
  const auto [stop, fault] = std::from_chars(text.data() + prefix, end, word, prefix > 0 ? 16 : 10);
  if (fault != std::errc() || stop != end) {
    throw InputError(fmt::format("{:?} is not a number of 32 bits, such as 12 or #80000070", text));
  }
  return word;
}

}  // namespace trigsim
