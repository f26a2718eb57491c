#include <algorithm>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

constexpr int call_words = 4;  // the return address and the three registers

}  // namespace

void Generator::append(std::vector<Ref>& words, Value value) {
  words.push_back(value.low);
  if (value.high != nullptr) words.push_back(value.high);
}

int Generator::result_words(const std::vector<const Type*>& types) {
  return static_cast<int>(types.size() + std::ranges::count_if(types, &Type::is_long));
}

void Generator::call(const Expr& call, Ref overflow) {
  const Routine& routine = *call.symbol->routine;
  if (routine.is_inline) {
    return inlined(call, [&] {
      routine.body != nullptr ? process(*routine.body) : deliver(*routine.value, overflow);
    });
  }
  std::vector<Ref> arguments;
  for (std::size_t at = 0; at < routine.formals.size(); ++at) {
    const Type& type = *routine.formals[at]->type;
    if (type.is(Type::Kind::channel) || (routine.formals[at]->is_value && type.is_scalar())) {
      append(arguments, value(call[at]));
      continue;
    }
    Place actual = place(call[at]);
    conform(actual, type);
    if (actual.address != nullptr) arguments.push_back(actual.address);
    const Type* level = &type;
    for (const Ref length : actual.lengths) {
      if (std::exchange(level, level->element)->length == Type::open) arguments.push_back(length);
    }
  }
  // What talks to the host for the program has no line, and no claim to be on the chip.
  const auto weight = weigh(call.where.line == 0 ? 1e-9 : 1);
  this->call(compiled(*call.symbol), std::move(arguments), overflow);
}

void Generator::call(const Callee& callee, std::vector<Ref> arguments, Ref overflow) {
  Frame& frame = emitter_.frame();
  if (frame.is_alting) {
    // `call` would overwrite the state of the ALT, so the process steps below that.
    Frame& lower = workspace_.new_branch(frame);
    emitter_.adjust_to(lower);
    const std::size_t first = emitter_.size();
    call(callee, std::move(arguments), overflow);
    close_frame(first);
    emitter_.adjust_to(frame);
    lower.shift = Frame::timer_words + lower.words();
    frame.need_below(lower.shift + lower.below);
    frame.vector_peak = std::max(frame.vector_peak, lower.vector_peak);
    return;
  }

  const Scope temporaries(workspace_);
  if (callee.takes_link) arguments.insert(arguments.begin(), nodes_.slot(callee.outer->origin));
  if (callee.takes_vector_space)
    arguments.push_back(nodes_.offset(frame.vector_base, 4 * std::int64_t{frame.vector_top}));
  const int in_memory = std::max(static_cast<int>(arguments.size()) - stack_depth, 0);
  const int results = result_words(callee.routine->results);
  const int overflow_words = results > stack_depth ? results : 0;
  for (Ref& argument : arguments) {
    if (argument->has_code && in_memory + overflow_words > 0) argument = stack_.spill(argument);
  }
  Slot& outgoing = workspace_.allocate_at(frame, 0, in_memory + overflow_words);
  for (int word = 0; word < in_memory; ++word)
    stack_.assign(nodes_.slot(outgoing, word), arguments[stack_depth + word]);
  stack_.load({arguments.rbegin() + in_memory, arguments.rend()});
  emitter_.relative("call"_op, callee.entry);
  move(nodes_.slot(outgoing, in_memory), overflow, constant(4 * overflow_words));

  emitter_.at.section->uses.push_back({callee.section, emitter_.at.weight});
  frame.need_below(checked_words(
      std::int64_t{call_words} + callee.frame->words() + callee.frame->below, emitter_.at.where));
  frame.vector_peak = std::max(
      frame.vector_peak,
      checked_words(std::int64_t{frame.vector_top} + callee.frame->vector_peak, emitter_.at.where));
}

Value Generator::call_runtime(const std::string& name, std::initializer_list<Value> arguments) {
  const Symbol& symbol = *front_end_.built_in(name);
  std::vector<Ref> words;
  for (const Value argument : arguments) append(words, argument);
  const auto run = [this, &symbol, words] { call(compiled(symbol), words, nullptr); };
  const Type& type = *symbol.routine->results[0];
  if (!type.is_long()) return {nodes_.code(run, range_of(type))};
  Slot& slot = allocate(2);
  run();
  receive(std::array{place_of(type, nodes_.slot(slot))});
  return {nodes_.held(slot, 0), nodes_.held(slot, 1)};
}

// Leaves the results of `source` as a function does. `overflow` is for more than three words.
void Generator::deliver(const Expr& source, Ref overflow) {
  if (!emitter_.at.is_reachable) return;
  const Scope temporaries(workspace_);
  const auto line = locate(source.kind == Expr::Kind::valof ? Location{} : source.where);
  if (source.kind == Expr::Kind::call) return call(source, overflow);
  std::vector<Ref> words;
  if (source.kind != Expr::Kind::valof) {
    if (has_fpu() && source.type->is_real()) return reals_.load(real(source));
    append(words, value(source));
    return stack_.load(words);
  }
  scoped(source.specifications, [&] {
    with_own_labels([&] { process(*source.body); });
    if (source.operands.size() == 1) return deliver(source[0], overflow);
    const auto result_line = locate(source[0].where);
    for (const Expr* result : source.operands) append(words, value(*result));
    if (std::ssize(words) <= stack_depth) return stack_.load(words);
    for (int word = 0; word < std::ssize(words); ++word)
      stack_.assign(nodes_.offset(overflow, 4 * word), words[word]);
  });
}

void Generator::results_into(const Expr& source, std::span<const Place> targets) {
  const int words = result_words(source.result_types());
  const Scope temporaries(workspace_);
  Ref overflow = words > stack_depth ? nodes_.slot(allocate(words)) : nullptr;
  deliver(source, overflow);
  if (overflow == nullptr) return receive(targets);
  for (const Place& target : targets) {
    write(target, read({.type = target.type, .address = overflow, .form = Place::Form::word}));
    overflow = nodes_.offset(overflow, target.type->is_long() ? 8 : 4);
  }
}

Value Generator::result(const Expr& source) {
  if (!source.type->is_long())
    return {nodes_.code([this, &source] { deliver(source, nullptr); }, range_of(*source.type))};
  Slot& slot = allocate(2);
  results_into(source, std::array{place_of(*source.type, nodes_.slot(slot))});
  return {nodes_.held(slot, 0), nodes_.held(slot, 1)};
}

}  // namespace trigsim::toolchain
