#include <ranges>

#include "firmware/toolchain/check/fold.hpp"
#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

bool fills_words(const Place& place) {
  return place.form != Place::Form::packed || place.type->base_bytes() >= 4;
}

}  // namespace

Range Generator::range_of(const Type& type) {
  return type.kind <= Type::Kind::int16 ? Range{type.lowest(), type.highest()} : Range{};
}

Value Generator::read(const Place& place) {
  if (place.address == nullptr) return place.value;
  const Range range = range_of(*place.type);
  if (place.type->is_long()) {
    const Ref address = stack_.repeatable(place.address);
    return {nodes_.load(address), nodes_.load(nodes_.offset(address, 4))};
  }
  if (place.type->base_bytes() == 1 && !fills_words(place))
    return {nodes_.load_byte(place.address, range)};
  if (!place.type->is(Type::Kind::int16) || place.form == Place::Form::word)
    return {nodes_.load(place.address, range)};
  if (place.address->is_aligned) return {nodes_.truncated(nodes_.load(place.address), range)};
  const Ref address = stack_.repeatable(place.address);
  const Ref upper = nodes_.shift_left(
      nodes_.load_byte(nodes_.offset(address, 1), range_of(byte_type)), constant(8));
  return {nodes_.truncated(nodes_.bit_or(upper, nodes_.load_byte(address, range_of(byte_type))),
                           range)};
}

void Generator::write(const Place& place, Value value) {
  const Scope temporaries(workspace_);
  if (value.high != nullptr) {
    const Ref address = stack_.repeatable(place.address);
    stack_.load({value.low, value.high});
    stack_.store(nodes_.offset(address, 4));
    stack_.store(address);
  } else if (fills_words(place)) {
    stack_.assign(place.address, value.low);
  } else if (place.type->base_bytes() == 1) {
    stack_.load({value.low, place.address});
    emitter_.op("sb"_op);
  } else {
    move(address_of({.type = place.type, .value = value}), place.address, constant(2));
  }
}

// A value that is not yet in memory is put there.
Ref Generator::address_of(const Place& place) {
  if (place.address != nullptr) return place.address;
  const auto [low, high] = place.value;
  if (low->is_constant() && (high == nullptr || high->is_constant())) {
    const std::int64_t bits = Word(low->value) | std::int64_t{high == nullptr ? 0 : high->value}
                                                     << 32;
    return data(to_memory({.type = high == nullptr ? &int_type : &int64_type, .bits = bits}));
  }
  const bool is_loaded = low->kind == Node::Kind::load;
  if (is_loaded && (high == nullptr || is_same(high, nodes_.load(nodes_.offset(low->left, 4)))))
    return low->left;
  return copied(place.value).low->left;
}

Value Generator::repeatable(Value value) {
  return {stack_.repeatable(value.low),
          value.high == nullptr ? nullptr : stack_.repeatable(value.high)};
}

Value Generator::copied(Value value) {
  if (value.high == nullptr) return {stack_.spill(value.low)};
  Slot& slot = allocate(2);
  write({&int64_type, nodes_.slot(slot)}, value);
  return {nodes_.held(slot, 0), nodes_.held(slot, 1)};
}

void Generator::move(Ref from, Ref to, Ref bytes) {
  if (bytes->is(0)) return;
  stack_.load({from, to, bytes});
  emitter_.op("move"_op);
}

// Stores the registers; A goes to the last target.
void Generator::receive(std::span<const Place> targets) {
  const Scope temporaries(workspace_);
  int in_use = 0;
  for (const Place& target : targets) in_use += target.type->is_long() ? 2 : 1;
  std::vector<std::pair<const Place*, Value>> waiting;
  for (const Place& target : std::views::reverse(targets)) {
    const int words = target.type->is_long() ? 2 : 1;
    Ref address = target.address;
    const bool is_local =
        address->kind == Node::Kind::slot && address->is_aligned && stack_.is_near(address);
    if (!fills_words(target) || !(is_local || (address->is_repeatable() && in_use < stack_depth))) {
      Slot& slot = allocate(words);
      address = nodes_.slot(slot);
      waiting.emplace_back(&target,
                           Value{nodes_.held(slot), words == 2 ? nodes_.held(slot, 1) : nullptr});
    }
    if (words == 2) stack_.store(nodes_.offset(address, 4));
    stack_.store(address);
    in_use -= words;
  }
  for (const auto& [target, held] : waiting) write(*target, held);
}

}  // namespace trigsim::toolchain
