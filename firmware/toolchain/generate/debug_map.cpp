#include "firmware/toolchain/generate/debug_map.hpp"

namespace trigsim::toolchain {

void DebugMap::open(Nesting nesting, std::string_view routine) {
  if (routine.empty()) routine = regions_[region_].routine;
  regions_.push_back({nesting, routine, &emitter_.frame(), region_, emitter_.mark()});
  region_ = static_cast<int>(regions_.size()) - 1;
}

void DebugMap::close() {
  regions_[region_].end = emitter_.mark();
  region_ = regions_[region_].parent;
}

void DebugMap::add_variable(const Symbol& symbol, const Node* address, bool holds_pointers) {
  open_variables_.push_back(variables_.size());
  variables_.push_back({&symbol, address, holds_pointers, region_, emitter_.mark()});
}

void DebugMap::close_variables(std::size_t count) {
  if (open_variables_.size() == count) return;
  const Label end = emitter_.mark();
  for (; open_variables_.size() > count; open_variables_.pop_back())
    variables_[open_variables_.back()].end = end;
}

std::vector<isa::Frame> DebugMap::frames() const {
  std::vector<isa::Frame> frames;
  for (const Region& region : regions_) {
    isa::Frame& frame = frames.emplace_back(
        isa::Frame{std::string(region.routine), {Word(region.begin), Word(region.end)}});
    if (region.nesting != Nesting::body) frame.parent = region.parent;
    frame.is_inlined = region.nesting == Nesting::inlined;
    if (frame.is_inlined) continue;
    const bool is_replicated = frame.parent && region.frame->head == region.frame;
    if (is_replicated) frame.parent_link_offset = region.frame->link.offset;
    frame.words = frame.parent ? region.frame->shift : region.frame->words();
  }
  for (const Variable& variable : variables_) {
    if (auto described = describe(variable))
      frames[variable.region].variables.push_back(std::move(*described));
  }
  return frames;
}

// Nothing for a variable that takes no memory, or that the format cannot locate.
std::optional<isa::Variable> DebugMap::describe(const Variable& variable) const {
  using Storage = isa::Variable::Storage;
  const Node* address = variable.address;
  const Storage storage = address->is_constant()              ? Storage::placed
                          : address->kind == Node::Kind::load ? Storage::pointer
                                                              : Storage::workspace;
  if (storage == Storage::pointer) address = address->left;
  int offset = static_cast<int>((Word(address->value) - min_int) / 4);
  if (storage != Storage::placed) {
    const Frame& frame = *regions_[variable.region].frame;
    if (address->kind != Node::Kind::slot || !address->is_aligned) return std::nullopt;
    const Slot& slot = *address->slot;
    if (slot.frame->head != frame.head || (slot.references == 0 && slot.opened > 0))
      return std::nullopt;
    offset =
        slot.offset + address->value / 4 + frame.depth_in_group() - slot.frame->depth_in_group();
  }
  const Type& type = *variable.symbol->type;
  return isa::Variable{std::string(variable.symbol->name),
                       type.name(),
                       type.base().is(Type::Kind::channel),
                       storage,
                       offset,
                       static_cast<Word>(type.bytes().value_or(0)),
                       {Word(variable.begin), Word(variable.end)},
                       variable.holds_pointers};
}

}  // namespace trigsim::toolchain
