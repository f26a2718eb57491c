#include "firmware/toolchain/usage/access.hpp"

#include <algorithm>

#include "firmware/toolchain/check/fold.hpp"

namespace trigsim::toolchain {
namespace {

constexpr std::size_t most_boxes = 1 << 16;

const Expr* definition_of(const Expr& name) {
  const Symbol& symbol = *name.symbol;
  return symbol.is_value ? symbol.source() : nullptr;
}

}  // namespace

bool overlap(const Box& a, const Box& b) {
  for (std::size_t at = 0; at < std::min(a.size(), b.size()); ++at) {
    if (std::max(a[at].low, b[at].low) > std::min(a[at].high, b[at].high)) return false;
  }
  return true;
}

bool is_known(const Box& box) { return std::ranges::all_of(box, &Interval::is_known); }

std::optional<std::int64_t> Extents::evaluate(const Expr& expr) const {
  if (!expr.type->is_scalar() || expr.type->is_real() || !spend()) return std::nullopt;
  switch (expr.kind) {
    case Expr::Kind::constant: return expr.bits;
    case Expr::Kind::conversion: return evaluate(expr[0]);
    case Expr::Kind::logical_not: {
      const std::optional<std::int64_t> truth = evaluate(expr[0]);
      return truth ? std::optional(1 - *truth) : std::nullopt;
    }
    case Expr::Kind::name: {
      if (const Expr* definition = definition_of(expr)) return evaluate(*definition);
      const auto found = values_.find(expr.symbol);
      return found == values_.end() ? std::nullopt : std::optional(found->second);
    }
    case Expr::Kind::subscript: {
      const std::optional<std::int64_t> index =
          expr[0].is_constant() ? evaluate(expr[1]) : std::nullopt;
      if (!index || *index < 0 || *index >= expr[0].type->length) return std::nullopt;
      return from_memory(*expr.type, expr[0].data.substr(*index * expr.type->base_bytes()));
    }
    case Expr::Kind::binary: {
      const std::optional<std::int64_t> a = evaluate(expr[0]);
      const std::optional<std::int64_t> b = evaluate(expr[1]);
      return a && b ? fold(expr.op, *expr[0].type, *a, *b) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

bool Extents::rules_out(const Access& access) const {
  for (const Condition* condition = access.condition; condition != nullptr;
       condition = condition->outer) {
    if (evaluate(*condition->test) == 0) return true;
  }
  return false;
}

void Extents::collect(const Expr& expr, std::vector<const Replicator*>& found) const {
  if (!spend()) return;
  for (const Expr* operand : expr.operands) collect(*operand, found);
  if (expr.kind != Expr::Kind::name) return;
  if (const Expr* definition = definition_of(expr)) return collect(*definition, found);
  const auto entry = replicators_.find(expr.symbol);
  if (entry == replicators_.end() || std::ranges::count(found, entry->second) > 0) return;
  // A replicator goes after those on which its own bounds depend.
  collect(*entry->second->base, found);
  collect(*entry->second->count, found);
  found.push_back(entry->second);
}

void Extents::outer_replicators(const Expr& expr, int first_symbol,
                                std::vector<const Replicator*>& found) const {
  collect(expr, found);
  std::erase_if(found, [&](const Replicator* loop) { return loop->index->id >= first_symbol; });
}

std::optional<std::vector<Box>> Extents::boxes(const Expr& element, int first_symbol) {
  std::vector<const Replicator*> loops;
  collect(element, loops);
  std::erase_if(loops, [&](const Replicator* loop) { return loop->index->id < first_symbol; });
  std::vector<Box> all;
  return enumerate(element, loops, all) && spend() ? std::optional(std::move(all)) : std::nullopt;
}

bool Extents::enumerate(const Expr& element, std::span<const Replicator* const> loops,
                        std::vector<Box>& into) {
  if (loops.empty()) {
    into.push_back(box(element));
    return into.size() < most_boxes && spend();
  }
  const std::optional<std::int64_t> base = evaluate(*loops[0]->base);
  const std::optional<std::int64_t> count = evaluate(*loops[0]->count);
  if (!base || !count) return enumerate(element, loops.subspan(1), into);
  bool is_complete = true;
  for (std::int64_t step = 0; step < *count && is_complete; ++step) {
    fix(*loops[0]->index, *base + step);
    is_complete = enumerate(element, loops.subspan(1), into);
  }
  release(*loops[0]->index);
  return is_complete;
}

Box Extents::box(const Expr& element) const {
  if (element.kind == Expr::Kind::name) return {};
  Box outer = box(element[0]);
  const std::optional<std::int64_t> from = evaluate(element[1]);
  const std::optional<std::int64_t> count =
      element.kind == Expr::Kind::segment ? evaluate(element[2]) : 1;
  // Within a segment, subscripts count from its start.
  if (element[0].kind != Expr::Kind::segment) outer.push_back({0, 0});
  Interval& last = outer.back();
  last = from && count && last.is_known()
             ? Interval{last.low + *from, last.low + *from + *count - 1}
             : Interval{};
  return outer;
}

}  // namespace trigsim::toolchain
