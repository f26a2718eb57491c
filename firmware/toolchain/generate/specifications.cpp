#include <algorithm>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

// A larger array would push variables and code off the chip.
constexpr int largest_in_workspace = 32;
constexpr int longest_unrolled = 4;

bool has_placed_element(const Placements& placements, const Symbol& symbol) {
  const auto first = placements.lower_bound({&symbol, 0});
  return first != placements.end() && first->first.symbol == &symbol;
}

}  // namespace

void Generator::scoped(std::span<const Symbol* const> specifications, const Action& body) {
  const Scope scope(workspace_);
  const ScopedValue vector_top(emitter_.frame().vector_top, emitter_.frame().vector_top);
  const std::size_t variables = map_.variable_count();
  const std::size_t initialisations = initialisations_.size();
  for (const Symbol* symbol : specifications) {
    const auto line = locate(symbol->where);
    switch (symbol->kind) {
      case Symbol::Kind::routine: callees_[symbol] = {symbol->routine, &emitter_.frame()}; break;
      case Symbol::Kind::abbreviation:
        bind(*symbol, abbreviation(*symbol, *symbol->definition));
        break;
      case Symbol::Kind::retyping: bind(*symbol, retyping(*symbol)); break;
      default: bind(*symbol, declaration(*symbol));
    }
  }
  body();
  map_.close_variables(variables);
  for (; initialisations_.size() > initialisations; initialisations_.pop_back()) {
    const Initialisation& code = initialisations_.back();
    if (code.slot->references > code.references) continue;
    for (std::size_t at = code.begin; at < code.end; ++at) emitter_.at.section->code[at].erase();
  }
}

void Generator::bind(const Symbol& symbol, Place place) {
  const bool is_channel = symbol.type->base().is(Type::Kind::channel);
  const bool holds_pointers =
      is_channel && place.value.low == nullptr && place.channel_words == nullptr;
  Ref address = place.channel_words != nullptr ? place.channel_words : place.address;
  if (const Ref held = place.value.low) {
    address = is_channel ? held : held->kind == Node::Kind::load ? held->left : nullptr;
  }
  if (address != nullptr && !is_in_built_in_) map_.add_variable(symbol, address, holds_pointers);
  places_[&symbol] = std::move(place);
}

Place Generator::declaration(const Symbol& symbol) {
  const Type& type = *symbol.type;
  if (type.base().is(Type::Kind::channel)) return channels(symbol);
  if (!type.count()) return symbol.is_used ? free_memory(type) : Place{};
  if (const Placement* placed = placement({&symbol}))
    return place_of(type, constant(min_int + 4 * Word(placed->word)));
  if (!type.is_scalar()) return place_of(type, storage(type, symbol.space));

  // Written through a pointer, a narrow variable has only its low bytes changed.
  const auto clear = [&](Ref address) {
    if (symbol.is_written_as_bytes && type.base_bytes() == 1) stack_.assign(address, constant(0));
  };
  const bool is_dirty = symbol.is_written_as_bytes && type.is(Type::Kind::int16);
  return {.type = &type,
          .address = storage(type, Symbol::Space::workspace, clear),
          .form = is_dirty ? Place::Form::dirty_word : Place::Form::word};
}

// All that lies above the vector space.
Place Generator::free_memory(const Type& type) {
  const Ref start = stack_.spill(nodes_.code([this] {
    emitter_.op("mint"_op);
    emitter_.emit(
        {.form = Item::Form::word_offset, .op = "ldnlp"_op, .label = object_.vector_space},
        &vector_words_);
  }));
  const Ref bytes = nodes_.difference(constant(min_int + target_.memory_bytes), start);
  return {.type = &type,
          .address = start,
          .lengths = {stack_.spill(nodes_.shift_right(bytes, constant(2)))}};
}

Place Generator::channels(const Symbol& symbol) {
  const Type& type = *symbol.type;
  const std::int64_t count = *type.count();
  const auto each = [&](const std::function<void(Ref)>& action) {
    if (count > longest_unrolled) return repeat(constant(0), constant(count), action);
    for (int index = 0; index < count; ++index) action(constant(index));
  };
  const auto word_of = [&](Ref row, Ref index) {
    return nodes_.element(row, index, constant(1), 4);
  };
  const auto empty = [&](Ref row) {
    each([&](Ref index) { stack_.assign(word_of(row, index), constant(min_int)); });
  };

  const bool is_placed = has_placed_element(processor_.placements, symbol) ||
                         has_placed_element(front_end_.tree().placements, symbol);
  const auto placed_address = [&](int index) {
    const Placement* placed = placement({&symbol, index});
    return placed == nullptr ? nullptr : constant(min_int + 4 * Word(placed->word));
  };
  if (!type.is_array())
    return {.type = &type,
            .value = {is_placed ? placed_address(0) : storage(type, symbol.space, empty)}};

  const Ref words = storage(type, symbol.space, empty);
  Place place = place_of(
      type, storage(type, symbol.space, [&](Ref pointers) {
        each([&](Ref index) { stack_.assign(word_of(pointers, index), word_of(words, index)); });
        for (int index = 0; is_placed && index < count; ++index) {
          if (const Ref address = placed_address(index))
            stack_.assign(word_of(pointers, constant(index)), address);
        }
      }));
  if (!is_placed) place.channel_words = words;
  return place;
}

// Memory for the current scope. Null for timers.
Ref Generator::storage(const Type& type, Symbol::Space space,
                       const std::function<void(Ref)>& initialise) {
  if (type.base_bytes() == 0) return nullptr;
  const int words = static_cast<int>((*type.bytes() + 3) / 4);
  const bool is_vector =
      type.is_array() && (space == Symbol::Space::any ? words > largest_in_workspace
                                                      : space == Symbol::Space::vector_space);
  const std::size_t begin = emitter_.size();
  Frame& frame = emitter_.frame();
  Slot& slot = allocate(is_vector ? 1 : words);
  Ref address = nodes_.slot(slot);
  if (is_vector) {
    stack_.assign(address, nodes_.offset(frame.vector_base, 4 * std::int64_t{frame.vector_top}));
    address = nodes_.held(slot, 0, {.is_aligned = true});
    frame.vector_top = checked_words(std::int64_t{frame.vector_top} + words, emitter_.at.where);
    frame.vector_peak = std::max(frame.vector_peak, frame.vector_top);
  }
  if (initialise) initialise(address);
  if (emitter_.size() > begin)
    initialisations_.push_back({&slot, slot.references, begin, emitter_.size()});
  return address;
}

Place Generator::abbreviation(const Symbol& symbol, const Expr& source) {
  if (symbol.is_value && symbol.type->is_scalar())
    return pinned({.type = symbol.type, .value = value(source)});
  Place place = this->place(source);
  conform(place, *symbol.type);
  return pinned(std::move(place));
}

// The same place, whatever happens later to the variables that led to it.
Place Generator::pinned(Place place) {
  const auto is_settled = [&](Ref node) { return node->is_stable && stack_.is_near(node); };
  if (place.value.high != nullptr &&
      !(is_settled(place.value.low) && is_settled(place.value.high))) {
    place.value = copied(place.value);
  }
  for (Ref* node : {&place.address, &place.value.low, &place.channel_words}) {
    if (*node != nullptr) *node = stack_.near(*node);
  }
  for (Ref& length : place.lengths) length = stack_.stable(length);
  return place;
}

Place Generator::retyping(const Symbol& symbol) {
  const Type& type = *symbol.type;
  Place source = place(*symbol.definition);
  const bool is_read_once = !type.is_array() && (symbol.is_value || type.is(Type::Kind::channel));
  if (!type.is_array() && !source.type->is_array()) {
    if (is_read_once) return pinned({.type = &type, .value = read(source)});
    source.address = address_of(source);
    source.type = &type;
    return pinned(source);
  }

  Place result = place_of(type, stack_.stable(address_of(source)));
  const Ref bytes = bytes_of(source);
  const auto open =
      std::ranges::find_if(result.lengths, [](Ref length) { return length->is(Type::open); });
  if (open == result.lengths.end()) {
    require_equal(bytes, bytes_of(result));
  } else {
    *open = constant(1);
    const Ref unit = bytes_of(result);
    const Ref total = stack_.stable(bytes);
    if (!unit->is(1)) require_equal(nodes_.remainder(total, unit), constant(0));
    *open = stack_.stable(unit->is(1) ? total : nodes_.divide(total, unit));
  }
  if (type.base_bytes() >= 4 && source.type->base_bytes() < 4 && !result.address->is_aligned) {
    if (is_read_once) {
      const Ref copy = storage(type, Symbol::Space::workspace);
      move(result.address, copy, bytes_of(result));
      result.address = copy;
    } else {
      require_equal(nodes_.bit_and(result.address, constant(3)), constant(0));
    }
  }
  return pinned(is_read_once ? Place{.type = &type, .value = read(result)} : result);
}

}  // namespace trigsim::toolchain
