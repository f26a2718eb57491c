#include <algorithm>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

// No array is longer, since none exceeds 1 GiB.
constexpr Range possible_lengths{0, 1 << 30};

}  // namespace

Callee& Generator::compiled(const Symbol& symbol) {
  Callee& callee = callees_.try_emplace(&symbol, Callee{symbol.routine}).first->second;
  if (callee.section != nullptr) return callee;
  callee.section = &sections_.emplace_back();
  callee.frame = &workspace_.new_group(callee.outer);
  callee.entry = emitter_.new_label();
  const ScopedValue elsewhere(
      emitter_.at, {.section = callee.section, .frame = callee.frame, .where = symbol.where});
  const ScopedValue own_lines(is_in_built_in_, false);
  emitter_.place(callee.entry);
  map_.open(DebugMap::Nesting::body, symbol.name);
  with_own_labels([&] { routine_body(callee); });
  map_.close();
  finished_.push_back(callee.section);
  return callee;
}

void Generator::routine_body(Callee& callee) {
  const Routine& routine = *callee.routine;
  Frame& frame = *callee.frame;
  Slot& vector_pointer = workspace_.above(frame, 1);
  Slot& overflow = workspace_.above(frame, result_words(routine.results));
  frame.vector_base = nodes_.held(vector_pointer);

  std::vector<Slot*> parameters;
  emitter_.emit({Item::Form::instruction, "ajw"_op}, &frame.top, nullptr, true);
  scoped({}, [&] {
    for (const Symbol* formal : routine.formals) bind(*formal, parameter(*formal, parameters));
    if (routine.body != nullptr) {
      process(*routine.body);
    } else {
      deliver(*routine.value, nodes_.slot(overflow));
    }
  });
  emitter_.emit({Item::Form::instruction, "ajw"_op}, &frame.top);
  emitter_.op("ret"_op);
  close_frame(0);

  callee.takes_link = frame.link.references > 0;
  callee.takes_vector_space = vector_pointer.references > 0;
  if (callee.takes_link) parameters.insert(parameters.begin(), &frame.link);
  if (callee.takes_vector_space) parameters.push_back(&vector_pointer);
  int offset = frame.words() + 1;
  for (Slot* slot : parameters) {
    slot->offset = offset;
    offset += slot->words;
  }
  overflow.offset = std::max(offset, frame.words() + 1 + stack_depth);
}

Place Generator::parameter(const Symbol& formal, std::vector<Slot*>& slots) {
  const Type& type = *formal.type;
  const auto next = [&](int words) -> Slot& {
    return *slots.emplace_back(&workspace_.above(emitter_.frame(), words));
  };
  if (type.is(Type::Kind::channel) || (formal.is_value && type.is_scalar())) {
    Slot& slot = next(type.is_long() ? 2 : 1);
    return {.type = &type,
            .value = {nodes_.held(slot, 0, {.range = range_of(type)}),
                      type.is_long() ? nodes_.held(slot, 1) : nullptr}};
  }
  const int element_bytes = type.base_bytes();
  Place place = place_of(type, element_bytes == 0
                                   ? nullptr
                                   : nodes_.held(next(1), 0, {.is_aligned = element_bytes >= 4}));
  for (const Node*& length : place.lengths) {
    if (length->is(Type::open))
      length = nodes_.held(next(1), 0,
                           {.range = {0, possible_lengths.high / std::max(element_bytes, 1)}});
  }
  return place;
}

void Generator::inlined(const Expr& call, const Action& body) {
  const Routine& routine = *call.symbol->routine;
  scoped({}, [&] {
    // An argument may call the same routine, so none is bound until all are known.
    std::vector<Place> arguments;
    for (const Symbol* formal : routine.formals) {
      const Expr& actual = call[arguments.size()];
      // No variable changes while a function runs, so its arguments need no copies.
      const bool may_share = routine.value != nullptr && formal->type->is_scalar();
      arguments.push_back(may_share
                              ? Place{.type = formal->type, .value = repeatable(value(actual))}
                              : abbreviation(*formal, actual));
    }
    const ScopedValue hidden(is_in_built_in_, is_in_built_in_ || routine.is_built_in);
    if (!is_in_built_in_) map_.open(DebugMap::Nesting::inlined, routine.name);
    for (std::size_t at = 0; at < arguments.size(); ++at) bind(*routine.formals[at], arguments[at]);
    with_own_labels(body);
    if (!is_in_built_in_) map_.close();
  });
}

// Each copy of a routine has its own ASM labels.
void Generator::with_own_labels(const Action& body) {
  const ScopedValue outer(assembly_labels_, {});
  body();
  for (const auto& [name, label] : assembly_labels_) {
    if (!label.is_placed) fail(label.first_use, "there is no label {} in this PROC", name);
  }
}

}  // namespace trigsim::toolchain
