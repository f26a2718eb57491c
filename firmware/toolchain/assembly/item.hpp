#pragma once

#include <span>
#include <vector>

#include "firmware/toolchain/source/location.hpp"
#include "models/isa/instructions.hpp"
#include "models/isa/program.hpp"

namespace trigsim::toolchain {

using namespace isa::literals;
using Label = int;

// A piece of code whose address, and perhaps whose length, is not yet known.
struct Item {
  enum class Form : std::uint8_t {
    nothing,
    instruction,  // the operand is `value`
    relative,     // ... plus the distance from the next instruction to `label`
    difference,   // ... plus the distance from `base` to `label`
    word_offset,  // ... plus the words from the lowest address to `label`
    label,
    mark,  // a label to which nothing jumps
    align,
    bytes,
    address,  // of `label`, as a word of data
  };

  Form form = Form::nothing;
  isa::Op op{};
  std::int32_t value = 0;
  Label label = 0;
  Label base = 0;
  std::string_view bytes;
  Location where;
};

struct Assembled {
  std::vector<std::uint8_t> bytes;
  std::vector<Word> labels;
  std::vector<isa::LineEntry> lines;
};

// Gives each instruction as few prefixes as its operand needs.
Assembled relax(std::span<const Item> items, int label_count, Word origin);

}  // namespace trigsim::toolchain
