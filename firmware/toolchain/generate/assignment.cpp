#include <algorithm>
#include <cstdlib>

#include "firmware/toolchain/generate/generator.hpp"

namespace trigsim::toolchain {
namespace {

using Ref = const Node*;

struct Origin {
  const Symbol* variable = nullptr;
  bool is_cut = false;  // by a segment or a retyping, so not only between its elements
};

Origin origin_of(const Expr& element) {
  Origin origin;
  for (const Expr* part = &element; part != nullptr;) {
    if (part->kind == Expr::Kind::name) {
      origin.variable = part->symbol;
      origin.is_cut = origin.is_cut || part->symbol->kind == Symbol::Kind::retyping;
      part = part->symbol->definition;
    } else {
      const bool is_segment = part->kind == Expr::Kind::segment;
      origin.is_cut = origin.is_cut || is_segment;
      part = is_segment || part->kind == Expr::Kind::subscript ? part->operands[0] : nullptr;
    }
  }
  return origin;
}

bool may_overlap(const Expr& target, const Expr& source) {
  if (!target.type->is_array()) return false;
  const Origin to = origin_of(target);
  const Origin from = origin_of(source);
  return to.variable == from.variable && (to.is_cut || from.is_cut);
}

bool lie_apart(Nodes& nodes, Ref from, Ref to, Ref bytes) {
  const std::int64_t distance = std::int64_t{to->value} - from->value;
  return bytes->is_constant() && std::abs(distance) >= bytes->value &&
         is_same(nodes.offset(from, distance), to);
}

}  // namespace

void Generator::assign(const Place& target, const Expr& source) {
  if (target.type->is_array()) return copy_array(target, place(source));
  if (is_fpu_work(source)) return reals_.assign(target.address, real(source));
  const bool has_results = source.kind == Expr::Kind::call || source.kind == Expr::Kind::valof;
  if (has_results && source.type->is_long()) return results_into(source, {&target, 1});
  write(target, value(source));
}

void Generator::copy_array(Place target, Place source) {
  for (std::size_t dimension = 0; dimension < target.lengths.size(); ++dimension) {
    require_equal(target.lengths[dimension], source.lengths[dimension]);
    if (source.lengths[dimension]->is_constant())
      target.lengths[dimension] = source.lengths[dimension];
  }
  move(source.address, target.address, bytes_of(target));
}

// Every address and every value is worked out before the first variable changes.
void Generator::assignment(const Process& process) {
  const auto assign_last = [&](const Place& to) {
    const Expr& source = *process.values.back();
    if (!may_overlap(*process.targets.back(), source)) return assign(to, source);
    const Place from = place(source);
    const Ref bytes = bytes_of(to);
    if (lie_apart(nodes_, from.address, to.address, bytes)) return copy_array(to, from);
    for (std::size_t at = 0; at < to.lengths.size(); ++at)
      require_equal(to.lengths[at], from.lengths[at]);
    call(compiled(*front_end_.built_in("move.overlapping")), {from.address, to.address, bytes},
         nullptr);
  };
  if (process.targets.size() == 1) return assign_last(place(*process.targets[0]));
  std::vector<Place> targets;
  std::vector<const Type*> types;
  for (const Expr* target : process.targets) {
    Place& placed = targets.emplace_back(place(*target));
    placed.address = stack_.stable(placed.address);
    types.push_back(target->type);
  }
  if (process.values.size() == 1) return results_into(*process.values[0], targets);

  const auto is_on_fpu = [&](const Expr* source) { return is_fpu_work(*source); };
  if (targets.size() == 2 && std::ranges::all_of(process.values, is_on_fpu)) {
    const Real* first = real(*process.values[0]);
    return reals_.assign_both(targets[0].address, first, targets[1].address,
                              real(*process.values[1]));
  }
  if (std::ranges::all_of(types, &Type::is_scalar) && result_words(types) <= stack_depth) {
    std::vector<Ref> words;
    for (const Expr* source : process.values) append(words, value(*source));
    stack_.load(words);
    return receive(targets);
  }
  std::vector<Place> sources;
  for (const Expr* source : std::span(process.values).first(targets.size() - 1))
    sources.push_back(set_aside(*source, process.targets));
  assign_last(targets.back());
  for (std::size_t at = 0; at < sources.size(); ++at) {
    if (types[at]->is_array()) {
      copy_array(targets[at], sources[at]);
    } else {
      write(targets[at], sources[at].value);
    }
  }
}

// The value of `source`, safe from assignments to `targets`.
Place Generator::set_aside(const Expr& source, std::span<const Expr* const> targets) {
  if (!source.type->is_array()) return pinned({.type = source.type, .value = value(source)});
  if (source.root() == nullptr || std::ranges::count(targets, source.root(), &Expr::root) == 0)
    return pinned(place(source));
  if (!source.type->count())
    fail(source.where, "an array that is both assigned and read here needs a constant size");
  Place copy = place_of(*source.type, storage(*source.type, Symbol::Space::workspace));
  assign(copy, source);
  return copy;
}

}  // namespace trigsim::toolchain
