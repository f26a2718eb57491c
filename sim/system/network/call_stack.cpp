#include "sim/system/network/call_stack.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace trigsim {
namespace {

using namespace isa::literals;

// A guest can tie its call frames into a loop.
constexpr std::size_t deepest_stack = 4096;

// The routine that a branch calls, if it does nothing else.
const isa::Frame* only_callee(const isa::Frame& branch, const Memory& memory,
                              const isa::LineMap& lines) {
  const isa::Frame* callee = nullptr;
  for (Word address = branch.code.begin; branch.code.contains(address);) {
    const isa::Decoded decoded = decode_at(memory, address);
    if (decoded.op == "call"_op) {
      if (lines.line_at(address) != lines.line_at(branch.code.begin)) return nullptr;
      callee = lines.frame_at(address + decoded.length + decoded.operand);
    }
    address += decoded.length;
  }
  while (callee != nullptr && callee->parent) callee = &lines.frames[*callee->parent];
  return callee;
}

std::optional<Word> index_in(const isa::Variable& variable, Word address, Word channel,
                             const Memory& memory) {
  const Word count = std::max<Word>(variable.bytes / 4, 1);
  if (!variable.holds_pointers) {
    return (channel - address) / 4 < count ? std::optional((channel - address) / 4) : std::nullopt;
  }
  for (Word index = 0; index < count; ++index) {
    if (memory.word(address + 4 * index) == channel) return index;
  }
  return std::nullopt;
}

}  // namespace

isa::Decoded decode_at(const Memory& memory, Word address) {
  return isa::decode([&](Word index) { return memory.byte(address + index); });
}

std::vector<Activation> call_stack(const Memory& memory, const isa::LineMap& lines, Word wdesc,
                                   Word address) {
  Word wptr = wdesc & ~Word{3};
  const isa::Frame* frame = lines.frame_at(address);
  // A routine claims its workspace with its first instruction, and frees it before its last.
  if (frame != nullptr && !frame->parent &&
      (address == frame->code.begin || decode_at(memory, address).op == "ret"_op)) {
    wptr -= 4 * frame->words;
  }
  std::vector<Activation> stack;
  while (frame != nullptr && stack.size() < deepest_stack) {
    const isa::Frame* parent = frame->parent ? &lines.frames[*frame->parent] : nullptr;
    // An INLINE routine has a parent too, but a name of its own.
    stack.push_back({frame, wptr, address, parent != nullptr && parent->routine == frame->routine});
    if (parent != nullptr) {
      wptr = frame->parent_link_offset ? memory.word(wptr + 4 * *frame->parent_link_offset)
                                       : wptr + 4 * frame->words;
      frame = parent;
    } else {
      address = memory.word(wptr + 4 * frame->words) - 1;
      wptr += 4 * (frame->words + 4);
      frame = lines.frame_at(address);
    }
  }
  return stack;
}

Word address_of(const isa::Variable& variable, Word wptr, const Memory& memory) {
  using Storage = isa::Variable::Storage;
  const Word slot = (variable.storage == Storage::placed ? min_int : wptr) + 4 * variable.offset;
  return variable.storage == Storage::pointer ? memory.word(slot) : slot;
}

std::vector<std::string> channel_names(Word channel, std::span<const Activation> stack,
                                       const Memory& memory) {
  std::vector<std::string> names;
  for (const Activation& level : stack) {
    for (const isa::Variable& variable : level.frame->variables) {
      if (!variable.is_channel || !variable.scope.contains(level.address)) continue;
      const auto index =
          index_in(variable, address_of(variable, level.wptr, memory), channel, memory);
      if (!index) continue;
      const bool is_array = variable.type.starts_with('[');
      names.push_back(is_array ? fmt::format("{}[{}]", variable.name, *index) : variable.name);
      break;
    }
  }
  return names;
}

std::string process_name(std::span<const Activation> stack, const Memory& memory,
                         const isa::LineMap& lines) {
  const auto branch = std::ranges::find_if(stack, &Activation::is_branch);
  const Activation& base = branch == stack.end() ? stack.back() : *branch;
  std::string name = base.frame->routine;
  if (base.is_branch) {
    if (const isa::Frame* callee = only_callee(*base.frame, memory, lines)) {
      name = callee->routine;
    } else if (const isa::LineEntry* line = lines.line_at(base.frame->code.begin)) {
      name += fmt::format(":{}", line->line);
    }
  }
  return fmt::format("{} #{:08X}", name, base.wptr);
}

}  // namespace trigsim
