#include <algorithm>
#include <set>

#include "firmware/toolchain/check/checker.hpp"

namespace trigsim::toolchain {
namespace {

// Later passes recurse through calls as well as constructs.
constexpr int deepest_calls = 1000;

bool is_constantly(const Process& choice, bool truth) {
  return choice.kind == Process::Kind::choice && choice.subject->is_constant() &&
         (choice.subject->bits != 0) == truth;
}

}  // namespace

Process& Checker::make(Process::Kind kind, Location where) {
  return tree_.processes.emplace_back(Process{.kind = kind, .where = where});
}

ScopedValue<int> Checker::nest(Location where, int levels) {
  if (depth_ + levels > deepest_calls) {
    diagnostics_.report(
        {where, fmt::format("calls and constructs are nested more than {} deep", deepest_calls)});
    diagnostics_.throw_if_any();
  }
  deepest_ = std::max(deepest_, depth_ + levels);
  return {depth_, depth_ + levels};
}

const Process& Checker::process(const Syntax& syntax) {
  const auto deeper = nest(syntax.where());
  const Process* checked = nullptr;
  diagnostics_.attempt([&] { checked = &unguarded_process(syntax); });
  return checked != nullptr ? *checked : make(Process::Kind::skip, syntax.where());
}

const Process& Checker::unguarded_process(const Syntax& syntax) {
  using Kind = Process::Kind;
  switch (syntax.kind) {
    case Syntax::Kind::skip: return make(Kind::skip, syntax.where());
    case Syntax::Kind::stop: return make(Kind::stop, syntax.where());
    case Syntax::Kind::assignment: return assignment(syntax);
    case Syntax::Kind::sequence: return construct(Kind::sequence, syntax);
    case Syntax::Kind::conditional: return construct(Kind::conditional, syntax);
    case Syntax::Kind::choice: return conditioned(Kind::choice, syntax);
    case Syntax::Kind::loop: return conditioned(Kind::loop, syntax);
    case Syntax::Kind::selection: return selection(syntax);
    case Syntax::Kind::option: return option(syntax);
    case Syntax::Kind::variant: return variant(syntax);
    case Syntax::Kind::guard: return guard(syntax);
    case Syntax::Kind::assembly: return assembly(syntax);
    case Syntax::Kind::scoped: {
      const Names::Scope scope(names_);
      Process& scoped = make(Kind::scoped, syntax.where());
      specify(syntax.specifications(), scoped.specifications);
      scoped.parts = {&process(*syntax.parts.back())};
      return scoped;
    }
    case Syntax::Kind::call: {
      Process& instance = make(Kind::call, syntax.where());
      instance.subject = &call(syntax);
      if (instance.subject->type != nullptr)
        fail(syntax.where(), "{} is a FUNCTION, so its result must be used", syntax.text());
      return instance;
    }
    case Syntax::Kind::alternation:
      require_outside_function(syntax);
      return construct(Kind::alternation, syntax);
    case Syntax::Kind::parallel: {
      require_outside_function(syntax);
      const Process& parallel = construct(Kind::parallel, syntax);
      if (!parallel.replicator) return parallel;
      const Expr& count = *parallel.replicator->count;
      if (!count.is_constant())
        fail(count.where, "the count of a replicated PAR must be a constant");
      if (parallel.is_prioritised) fail(syntax.where(), "PRI PAR cannot be replicated");
      return parallel;
    }
    case Syntax::Kind::placed_par:
    case Syntax::Kind::processor:
      fail(syntax.where(), "PLACED PAR and PROCESSOR can only be the body of the last PROC");
    default: require_outside_function(syntax); return communication(syntax);
  }
}

void Checker::require_outside_function(const Syntax& syntax) const {
  if (is_in_function_)
    fail(syntax.where(), "a FUNCTION or VALOF cannot communicate or use PAR or ALT");
}

Process& Checker::construct(Process::Kind kind, const Syntax& syntax) {
  const Names::Scope scope(names_);
  const ScopedValue unreachable(is_unreachable_, is_unreachable_);
  Process& built = make(kind, syntax.where());
  built.is_prioritised = syntax.modified;
  if (syntax.parts[0] != nullptr) {
    const Expr& base = typed(syntax[0][0], int_type);
    const Expr& count = typed(syntax[0][1], int_type);
    if (count.bits < 0 && !is_unreachable_)
      fail(count.where, "a replicator cannot count {}", count.bits);
    if (count.is_constant() && count.bits == 0) is_unreachable_ = true;
    Symbol& index = declare(Symbol::Kind::index, *syntax[0].token, &int_type);
    index.is_value = true;
    built.replicator = {&index, &base, &count};
  }
  for (const Syntax* part : syntax.parts_from(1)) {
    const bool is_needed = built.parts.empty() || !is_constantly(*built.parts.back(), true);
    if (!is_needed) is_unreachable_ = true;
    const Process& checked = process(*part);
    if (is_needed && !is_constantly(checked, false)) built.parts.push_back(&checked);
  }
  return built;
}

const Process& Checker::conditioned(Process::Kind kind, const Syntax& syntax) {
  Process& built = make(kind, syntax.where());
  if (!diagnostics_.attempt([&] { built.subject = &typed(syntax[0], bool_type); })) {
    built.kind = Process::Kind::skip;
  }
  const bool never_runs =
      built.subject != nullptr && built.subject->is_constant() && built.subject->bits == 0;
  const ScopedValue unreachable(is_unreachable_, is_unreachable_ || never_runs);
  built.parts = {&process(syntax[1])};
  return built;
}

const Process& Checker::assignment(const Syntax& syntax) {
  Process& built = make(Process::Kind::assignment, syntax[0][0].where());
  std::vector<const Type*> types;
  for (const Syntax* target : syntax[0].parts) {
    built.targets.push_back(&variable(*target));
    types.push_back(built.targets.back()->type);
  }
  const std::vector<const Syntax*>& values = syntax[1].parts;
  if (values.size() == types.size()) {
    for (const Type* wanted : types)
      built.values.push_back(&typed(*values[built.values.size()], *wanted));
    return built;
  }
  if (values.size() == 1) built.values = {&results(*values[0], types)};
  const std::size_t given =
      values.size() == 1 ? built.values[0]->result_types().size() : values.size();
  if (given != types.size())
    fail(syntax.where(), "this assigns {} values to {} variables", given, types.size());
  std::size_t position = 0;
  for (const Type* result : built.values[0]->result_types())
    require_type(*built.targets[position++], *result);
  return built;
}

const Process& Checker::selection(const Syntax& syntax) {
  Process& built = make(Process::Kind::selection, syntax.where());
  built.subject = &expression(syntax[0]);
  const Type& selector = *built.subject->type;
  if (!selector.is_scalar() || selector.is_real())
    fail(syntax[0].where(), "CASE cannot select by {}", selector.name());
  const ScopedValue selecting(selector_, &selector);
  for (const Syntax* part : syntax.parts_from(1)) built.parts.push_back(&process(*part));
  require_distinct_options(built);
  return built;
}

const Process& Checker::option(const Syntax& syntax) {
  Process& built = make(Process::Kind::option, syntax.where());
  for (const Syntax* value : syntax[0].parts) {
    built.values.push_back(&scalar(*selector_, constant(*value, *selector_), value->where()));
  }
  built.parts = {&process(syntax[1])};
  return built;
}

void Checker::require_distinct_options(const Process& selection) {
  std::set<std::optional<std::int64_t>> seen;
  for (const Process* part : selection.parts) {
    const Process& option = part->without_scopes();
    if (option.kind != Process::Kind::option) continue;
    if (option.values.empty() && !seen.insert(std::nullopt).second)
      fail(option.where, "this CASE already has an ELSE");
    for (const Expr* value : option.values) {
      if (!seen.insert(value->bits).second) fail(value->where, "this CASE already has this value");
    }
  }
}

const Process& Checker::guard(const Syntax& syntax) {
  Process& built = make(Process::Kind::guard, syntax.where());
  if (syntax.parts[0] != nullptr) built.subject = &typed(syntax[0], bool_type);
  const bool is_closed =
      built.subject != nullptr && built.subject->is_constant() && built.subject->bits == 0;
  const ScopedValue unreachable(is_unreachable_, is_unreachable_ || is_closed);
  built.parts = {&process(syntax[1]), syntax.parts[2] == nullptr
                                          ? &make(Process::Kind::skip, syntax.where())
                                          : &process(syntax[2])};
  return is_closed ? make(Process::Kind::alternation, syntax.where()) : built;
}

}  // namespace trigsim::toolchain
