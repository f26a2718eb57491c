#include "firmware/toolchain/usage/conflicts.hpp"

#include <algorithm>

#include "firmware/toolchain/source/diagnostics.hpp"

namespace trigsim::toolchain {
namespace {

constexpr std::size_t most_regions = 1 << 18;

struct Region {
  Box box;
  Claim claim;

  Interval first() const { return box.empty() ? Interval{} : box[0]; }
};

class Search {
 public:
  Search(std::span<const Claim> claims, const Contest& contest, Extents& extents)
      : claims_(claims), contest_(contest), extents_(extents) {}

  // Tries each value of the indices that all the parties share.
  std::optional<Conflict> run(std::span<const Replicator* const> shared) {
    if (shared.empty()) {
      if (gather()) return sweep();
      if (contest_.unknown_overlaps) give_up();
      return std::nullopt;
    }
    const std::optional<std::int64_t> base = extents_.evaluate(*shared[0]->base);
    const std::optional<std::int64_t> count = extents_.evaluate(*shared[0]->count);
    if (!base || !count) return run(shared.subspan(1));
    // An alias that only some later round of a loop makes is a matter for run time.
    const std::int64_t rounds =
        contest_.unknown_overlaps ? *count : std::min<std::int64_t>(*count, 2);
    std::optional<Conflict> conflict;
    for (std::int64_t step = 0; step < rounds && !conflict && extents_.spend(); ++step) {
      extents_.fix(*shared[0]->index, *base + step);
      conflict = run(shared.subspan(1));
    }
    extents_.release(*shared[0]->index);
    return conflict;
  }

  [[noreturn]] void give_up() const {
    const Access& access = *claims_.front().access;
    fail(access.where,
         "the usage checks reach their limit at {0}; exempt it with #PRAGMA {1} {0}, or turn them "
         "off with #OPTION \"A\"",
         access.symbol->name, contest_.unknown_overlaps ? "SHARED" : "PERMITALIASES");
  }

 private:
  bool gather() {
    regions_.clear();
    const Replicator* copies = contest_.replicator;
    if (copies == nullptr) return gather(std::nullopt);
    const std::optional<std::int64_t> base = extents_.evaluate(*copies->base);
    bool is_complete = true;
    for (std::int64_t copy = 0; copy < copies->count->bits && is_complete; ++copy) {
      if (base) extents_.fix(*copies->index, *base + copy);
      is_complete = gather(copy);
    }
    extents_.release(*copies->index);
    return is_complete;
  }

  bool gather(std::optional<std::int64_t> party) {
    for (const Claim& claim : claims_) {
      if (extents_.rules_out(*claim.access)) continue;
      std::optional<std::vector<Box>> boxes =
          extents_.boxes(*claim.access->element, contest_.first_symbol);
      if (!boxes || regions_.size() > most_regions) return false;
      for (Box& box : *boxes) {
        if (contest_.unknown_overlaps || is_known(box))
          regions_.push_back({std::move(box), {claim.access, party.value_or(claim.party)}});
      }
    }
    return true;
  }

  // In the order of the first subscript, a region need only meet those that are still open.
  std::optional<Conflict> sweep() {
    std::ranges::stable_sort(regions_, {}, [](const Region& region) { return region.first().low; });
    std::vector<const Region*> open;
    for (const Region& region : regions_) {
      std::erase_if(open,
                    [&](const Region* other) { return other->first().high < region.first().low; });
      for (const Region* other : open) {
        if (!extents_.spend()) return std::nullopt;
        const Access* a = other->claim.access;
        const Access* b = region.claim.access;
        if (other->claim.party == region.claim.party || !clash(a->modes, b->modes) ||
            !overlap(other->box, region.box))
          continue;
        return other->claim.party < region.claim.party ? Conflict{a, b} : Conflict{b, a};
      }
      open.push_back(&region);
    }
    return std::nullopt;
  }

  std::span<const Claim> claims_;
  const Contest& contest_;
  Extents& extents_;
  std::vector<Region> regions_;
};

}  // namespace

std::optional<Conflict> find_conflict(std::span<const Claim> claims, const Contest& contest,
                                      Extents& extents) {
  Modes all = 0;
  bool has_rivals = contest.replicator != nullptr;
  for (const Claim& claim : claims) {
    all |= claim.access->modes;
    has_rivals = has_rivals || claim.party != claims[0].party;
  }
  if (!has_rivals || all == reads) return std::nullopt;

  const int first_own =
      contest.replicator != nullptr ? contest.replicator->index->id : contest.first_symbol;
  std::vector<const Replicator*> shared;
  for (const Claim& claim : claims)
    extents.outer_replicators(*claim.access->element, first_own, shared);
  Search search(claims, contest, extents);
  const std::optional<Conflict> conflict = search.run(shared);
  if (!conflict && !extents.spend()) search.give_up();
  return conflict;
}

}  // namespace trigsim::toolchain
