#include <algorithm>
#include <climits>
#include <set>

#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/source/scoped_value.hpp"
#include "firmware/toolchain/usage/usage_checker.hpp"

namespace trigsim::toolchain {

void check_usage(const Tree& tree, UsageRules rules, Diagnostics& diagnostics) {
  UsageChecker(tree, rules, diagnostics).run();
}

void UsageChecker::declare(const Symbol& symbol) {
  if (symbol.where.line > 0) next_symbol_ = symbol.id + 1;
}

void UsageChecker::log(Access access) {
  const Symbol& symbol = *access.symbol;
  if (access.modes == 0 || symbol.is_value || symbol.type->base().is(Type::Kind::timer)) return;
  by_symbol_[&symbol].push_back(log_.size());
  access.condition = condition_;
  log_.push_back(access);
}

std::span<const std::size_t> UsageChecker::accesses(const Symbol& symbol, Mark since) const {
  const auto found = by_symbol_.find(&symbol);
  if (found == by_symbol_.end()) return {};
  return {std::ranges::lower_bound(found->second, since.access), found->second.end()};
}

Modes UsageChecker::modes(const Symbol& symbol, Mark since) const {
  Modes all = 0;
  for (const std::size_t at : accesses(symbol, since)) all |= log_[at].modes;
  return all;
}

void UsageChecker::use(const Expr& expr, Modes modes) {
  operands(expr);
  touch(expr, modes);
}

// What is read in order to work out a value, or to find an element.
void UsageChecker::operands(const Expr& expr) {
  if (expr.kind == Expr::Kind::call) return call(expr);
  if (expr.kind == Expr::Kind::valof) return valof(expr);
  const bool selects = expr.kind == Expr::Kind::subscript || expr.kind == Expr::Kind::segment ||
                       expr.kind == Expr::Kind::size;
  for (std::size_t at = 0; at < expr.operands.size(); ++at) {
    use(expr[at], (selects && at == 0) || !expr[at].type->is_data() ? 0 : reads);
  }
}

void UsageChecker::touch(const Expr& expr, Modes modes) {
  if (const Symbol* root = expr.root()) return log({root, &expr, modes, expr.where});
  if (expr.type == nullptr || expr.type->is_data()) return;
  // The channels in a table are used as the table is.
  for (const Expr* operand : expr.operands) {
    if (!operand->type->is_data()) touch(*operand, modes);
  }
}

template <class Body>
void UsageChecker::scoped(Specifications specifications, Body body) {
  struct Open {
    const Symbol* symbol;
    Mark definition;
    Mark scope;
  };
  std::vector<Open> open;
  const ScopedValue outer(next_symbol_, next_symbol_);
  for (const Symbol* symbol : specifications) {
    if (symbol->routine != nullptr) summary(*symbol->routine);
    const Mark start = mark();
    if (symbol->definition != nullptr) use(*symbol->definition, symbol->is_value ? reads : 0);
    declare(*symbol);
    if (symbol->definition != nullptr) open.push_back({symbol, start, mark()});
  }
  body();
  for (; !open.empty(); open.pop_back())
    end_abbreviation(*open.back().symbol, open.back().definition, open.back().scope);
}

// What was done through the new name was done to the old.
void UsageChecker::end_abbreviation(const Symbol& symbol, Mark definition, Mark scope) {
  if (rules_.aliases && !symbol.permits_aliases) check_abbreviation(symbol, definition, scope);
  if (!symbol.is_value && !symbol.is_shared) touch(*symbol.definition, modes(symbol, scope));
}

void UsageChecker::process(const Process& process) {
  using Kind = Process::Kind;
  if (process.kind == Kind::scoped) return scoped(process.specifications, [&] { parts(process); });
  if (process.kind == Kind::assignment) return assignment(process);
  const bool is_output = process.kind == Kind::output;
  const bool is_input = process.kind == Kind::input || process.kind == Kind::case_input;
  if (process.subject != nullptr)
    use(*process.subject, is_output ? outputs : is_input ? inputs : reads);
  for (const Expr* value : process.values) use(*value);
  for (const Expr* target : process.targets) use(*target, writes);
  for (const Transfer& item : process.transfers) {
    if (item.count != nullptr) use(*item.count, is_output ? reads : writes);
    use(*item.data, is_output ? reads : writes);
  }
  for (const AssemblyLine& line : process.lines) {
    for (const Expr* operand : line.operands) {
      if (operand->type->is_data())
        use(*operand, line.kind == AssemblyLine::Kind::store ? writes : reads);
    }
  }
  parts(process);
}

void UsageChecker::parts(const Process& process) {
  const ScopedValue outer(next_symbol_, next_symbol_);
  if (process.replicator) {
    use(*process.replicator->base);
    use(*process.replicator->count);
    extents_.note(*process.replicator);
    declare(*process.replicator->index);
  }
  std::vector<const Replicator*> indices;
  if (process.kind == Process::Kind::choice)
    extents_.outer_replicators(*process.subject, INT_MAX, indices);
  const ScopedValue chosen(condition_, indices.empty() ? condition_
                                                       : &conditions_.emplace_back(Condition{
                                                             process.subject, condition_}));
  const bool is_parallel = process.kind == Process::Kind::parallel && process.where.line > 0;
  std::vector<Mark> branches;
  for (const Process* part : process.parts) {
    if (is_parallel) branches.push_back(mark());
    this->process(*part);
  }
  if (!branches.empty())
    check_parallel(branches, process.replicator ? &*process.replicator : nullptr);
}

void UsageChecker::assignment(const Process& process) {
  for (const Expr* value : process.values) use(*value);
  std::vector<Claim> claims;
  for (const Expr* target : process.targets) {
    use(*target, writes);
    if (target->root() != nullptr) claims.push_back({&log_.back(), std::ssize(claims)});
  }
  check_distinct(claims, next_symbol_, [](const Access&) { return "is assigned twice at once"; });
}

void UsageChecker::call(const Expr& call) {
  const Routine& routine = *call.symbol->routine;
  const Summary& effects = summary(routine);
  std::vector<Claim> claims;
  for (std::size_t at = 0; at < routine.formals.size(); ++at) {
    std::size_t first = log_.size();
    use(call[at], routine.formals[at]->is_value ? reads : effects.formals[at]);
    for (; first < log_.size() && !routine.formals[at]->permits_aliases; ++first) {
      if (log_[first].symbol->type->is_data()) claims.push_back({&log_[first], std::int64_t(at)});
    }
  }
  const bool passes_variables = !claims.empty();
  for (Access access : effects.free) {
    access.where = call.where;
    log(access);
    if (passes_variables) claims.push_back({&log_.back(), -1});
  }
  check_distinct(claims, next_symbol_, [&](const Access&) {
    return fmt::format("would have two names in {}, which changes it", routine.name);
  });
}

void UsageChecker::valof(const Expr& valof) {
  const Mark start = mark();
  scoped(valof.specifications, [&] {
    process(*valof.body);
    for (const Expr* result : valof.operands) use(*result);
  });
  if (rules_.aliases) check_function(start);
}

// A routine's accesses happen where it is called, so they get a log of their own.
const UsageChecker::Summary& UsageChecker::summary(const Routine& routine) {
  if (const auto known = summaries_.find(&routine); known != summaries_.end()) return known->second;
  const ScopedValue own_log(log_, {});
  const ScopedValue own_index(by_symbol_, {});
  const ScopedValue own_symbols(next_symbol_, routine.is_built_in ? 0 : next_symbol_);
  const ScopedValue own_rules(rules_, routine.is_built_in ? UsageRules{false, false} : rules_);
  const Mark start = mark();
  for (const Symbol* formal : routine.formals) declare(*formal);
  if (routine.body != nullptr) process(*routine.body);
  if (routine.value != nullptr) use(*routine.value);

  Summary& result = summaries_[&routine];
  for (const Symbol* formal : routine.formals)
    result.formals.push_back(formal->is_shared ? 0 : modes(*formal, start));
  std::set<std::tuple<const Symbol*, const Expr*, Modes>> seen;
  for (const Access& access : log_) {
    const Expr* part = access.element->kind == Expr::Kind::name ? nullptr : access.element;
    if (access.symbol->id < start.symbol && seen.emplace(access.symbol, part, access.modes).second)
      result.free.push_back(access);
  }
  return result;
}

// The processors are the branches of one PAR.
void UsageChecker::run() {
  std::vector<Mark> branches;
  std::map<Element, const Processor*> users;
  for (const Processor& processor : tree_.processors) {
    for (const auto& placed : processor.placements) users.emplace(placed.first, &processor);
  }
  for (const Processor& processor : tree_.processors) {
    Mark start = mark();
    branches.push_back({start.access, INT_MAX});
    scoped(processor.specifications, [&] {
      start.symbol = next_symbol_;
      process(*processor.body);
    });
    check_links(processor, start, users);
  }
  diagnostics_.throw_if_any();
  if (branches.size() > 1) check_parallel(branches, nullptr);
}

}  // namespace trigsim::toolchain
