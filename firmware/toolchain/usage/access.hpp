#pragma once

#include <span>

#include "firmware/toolchain/check/tree.hpp"

namespace trigsim::toolchain {

using Modes = unsigned;
inline constexpr Modes reads = 1;
inline constexpr Modes writes = 2;
inline constexpr Modes inputs = 4;
inline constexpr Modes outputs = 8;

// Whether two processes in parallel may not use one element in these ways.
constexpr bool clash(Modes a, Modes b) {
  return ((a | b) & writes) != 0 || (a & b & (inputs | outputs)) != 0;
}

// The condition of a choice that depends on a replicator's index.
struct Condition {
  const Expr* test;
  const Condition* outer;
};

// A use of a name, or of part of an array.
struct Access {
  const Symbol* symbol;
  const Expr* element;
  Modes modes;
  Location where;  // of the call, if the use is in a routine
  const Condition* condition = nullptr;
};

struct Interval {
  std::int64_t low = INT64_MIN;
  std::int64_t high = INT64_MAX;

  bool is_known() const { return low != INT64_MIN; }
};

// For each subscript, the values that it takes. Subscripts that are left out take all.
using Box = std::vector<Interval>;

bool overlap(const Box& a, const Box& b);
bool is_known(const Box& box);

// Works out which elements an access reaches, by trying each value of the replicators' indices.
class Extents {
 public:
  void note(const Replicator& replicator) { replicators_[replicator.index] = &replicator; }

  // Only replicators with an index declared from `first_symbol` on run through their values. An
  // earlier index counts as one value, which `fix` gives. Nothing if there are too many to try.
  std::optional<std::vector<Box>> boxes(const Expr& element, int first_symbol);
  void fix(const Symbol& index, std::int64_t value) { values_[&index] = value; }
  void release(const Symbol& index) { values_.erase(&index); }

  // Adds the replicators declared before `first_symbol` on which `expr` depends.
  void outer_replicators(const Expr& expr, int first_symbol,
                         std::vector<const Replicator*>& found) const;
  std::optional<std::int64_t> evaluate(const Expr& expr) const;

  // Whether the indices that are fixed keep the access from happening.
  bool rules_out(const Access& access) const;

  // False once the checks of this compilation have taken long enough.
  bool spend() const { return --budget_ > 0; }

 private:
  void collect(const Expr& expr, std::vector<const Replicator*>& found) const;
  bool enumerate(const Expr& element, std::span<const Replicator* const> loops,
                 std::vector<Box>& into);
  Box box(const Expr& element) const;

  std::map<const Symbol*, const Replicator*> replicators_;
  std::map<const Symbol*, std::int64_t> values_;
  mutable std::int64_t budget_ = 20'000'000;
};

}  // namespace trigsim::toolchain
