#include <algorithm>
#include <set>

#include "firmware/toolchain/source/diagnostics.hpp"
#include "firmware/toolchain/usage/usage_checker.hpp"

namespace trigsim::toolchain {
namespace {

std::string_view verb(Modes modes) {
  if ((modes & writes) != 0) return "changed";
  return (modes & reads) != 0    ? "read"
         : (modes & inputs) != 0 ? "used for input"
                                 : "used for output";
}

// The channels in a box, counted through all dimensions.
void list_elements(const Type& type, std::span<const Interval> box, std::int64_t first,
                   std::vector<int>& into) {
  if (!type.is_array()) return into.push_back(static_cast<int>(first));
  const Interval span = box.empty() ? Interval{} : box[0];
  for (std::int64_t at = std::max<std::int64_t>(span.low, 0);
       at <= std::min<std::int64_t>(span.high, type.length - 1); ++at) {
    list_elements(*type.element, box.subspan(box.empty() ? 0 : 1),
                  first + at * *type.element->count(), into);
  }
}

}  // namespace

void UsageChecker::check_parallel(std::span<const Mark> branches, const Replicator* replicator) {
  if (!rules_.parallel) return;
  std::map<int, std::vector<Claim>> claims;
  std::size_t branch = 0;
  for (std::size_t at = branches[0].access; at < log_.size(); ++at) {
    while (branch + 1 < branches.size() && at >= branches[branch + 1].access) ++branch;
    const Access& access = log_[at];
    if (access.symbol->id >= branches[0].symbol || access.symbol->is_shared) continue;
    std::vector<Claim>& of_symbol = claims[access.symbol->id];
    const Claim claim{&access, static_cast<std::int64_t>(branch)};
    const auto repeats = [&](const Claim& other) {
      return other.party == claim.party && other.access->condition == access.condition &&
             other.access->modes == access.modes && other.access->element->kind == Expr::Kind::name;
    };
    if (std::ranges::none_of(std::span(of_symbol).last(std::min<std::size_t>(of_symbol.size(), 4)),
                             repeats))
      of_symbol.push_back(claim);
  }
  for (const auto& [id, of_symbol] : claims) {
    const std::optional<Conflict> conflict =
        find_conflict(of_symbol, {branches[0].symbol, replicator}, extents_);
    if (!conflict) continue;
    const auto [earlier, later] = *conflict;
    const Modes common = earlier->modes & later->modes & (inputs | outputs);
    const bool is_part =
        earlier->element->kind != Expr::Kind::name || later->element->kind != Expr::Kind::name;
    diagnostics_.report(
        {later->where,
         fmt::format("{} is {} here and {} in parallel, at line {}{}", later->symbol->name,
                     verb(common != 0 ? common : later->modes),
                     verb(common != 0 ? common : earlier->modes), earlier->where.line,
                     is_part
                         ? "; a subscript counts as any, unless it is made of constants and indices"
                         : "")});
  }
}

// In its scope, the element has no other name, and the variables that led to it do not change.
void UsageChecker::check_abbreviation(const Symbol& symbol, Mark definition, Mark scope) {
  std::vector<Claim> claims;
  for (std::size_t at = definition.access; at < scope.access; ++at)
    claims.push_back({&log_[at], 0});
  const Access element{symbol.definition->root(), symbol.definition,
                       symbol.type->is_data() ? writes : modes(symbol, scope), symbol.where};
  if (!symbol.is_value && element.symbol != nullptr) claims.push_back({&element, 0});
  std::set<const Symbol*> involved;
  for (const Claim& claim : claims) involved.insert(claim.access->symbol);
  for (const Symbol* variable : involved) {
    for (const std::size_t at : accesses(*variable, scope)) claims.push_back({&log_[at], 1});
  }
  check_distinct(claims, definition.symbol, [&](const Access& access) {
    return fmt::format("cannot be {} in the scope of {}, which line {} makes of it",
                       verb(access.modes), symbol.name, symbol.where.line);
  });
}

void UsageChecker::check_distinct(std::vector<Claim> claims, int first_symbol,
                                  const std::function<std::string(const Access&)>& cause) {
  if (!rules_.aliases || claims.size() < 2) return;
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) { return claim.access->symbol->id; });
  for (auto first = claims.begin(); first != claims.end();) {
    const Symbol* symbol = first->access->symbol;
    const auto last = std::find_if(
        first, claims.end(), [&](const Claim& claim) { return claim.access->symbol != symbol; });
    const auto conflict =
        symbol->permits_aliases
            ? std::nullopt
            : find_conflict({first, last},
                            {.first_symbol = first_symbol, .unknown_overlaps = false}, extents_);
    if (conflict)
      diagnostics_.report(
          {conflict->later->where, fmt::format("{} {}", symbol->name, cause(*conflict->later))});
    first = last;
  }
}

void UsageChecker::check_function(Mark start) {
  for (std::size_t at = start.access; at < log_.size(); ++at) {
    const Access& access = log_[at];
    if (access.symbol->id >= start.symbol || access.modes == reads) continue;
    diagnostics_.report(
        {access.where,
         fmt::format("{} is declared outside this FUNCTION or VALOF, so it cannot be {} here",
                     access.symbol->name, verb(access.modes & ~reads))});
  }
}

void UsageChecker::check_links(const Processor& processor, Mark start,
                               std::map<Element, const Processor*>& users) {
  const auto check = [&](const Access& access, const Element& channel) {
    const auto placed = processor.placements.find(channel);
    const bool is_placed = placed != processor.placements.end();
    if (is_placed && placed->second.word < 2 * links_per_chip) {
      const bool is_input = placed->second.word >= links_per_chip;
      if ((access.modes & (is_input ? outputs : inputs)) == 0) return;
      fail(access.where, "{} is placed at {}, so it can only be used for {}", channel.name(),
           placed->second.word, is_input ? "input" : "output");
    }
    if (is_placed || tree_.placements.contains(channel)) return;
    const Processor* other = users.emplace(channel, &processor).first->second;
    if (other == &processor) return;
    fail(access.where, "{} also belongs to PROCESSOR {}, so PROCESSOR {} must PLACE it on a link",
         channel.name(), other->number, processor.number);
  };
  for (std::size_t at = start.access; at < log_.size(); ++at) {
    const Access& access = log_[at];
    const Symbol& symbol = *access.symbol;
    if (symbol.id >= start.symbol || symbol.kind != Symbol::Kind::declared ||
        !symbol.type->base().is(Type::Kind::channel))
      continue;
    std::vector<int> elements;
    for (const Box& box : extents_.boxes(*access.element, 0).value_or(std::vector<Box>())) {
      // A whole array goes to a PROC, which may use each of its channels in a different way.
      if (is_known(box) && !access.element->type->is_array())
        list_elements(*symbol.type, box, 0, elements);
    }
    for (const int element : elements)
      diagnostics_.attempt([&] { check(access, {&symbol, element}); });
  }
}

}  // namespace trigsim::toolchain
