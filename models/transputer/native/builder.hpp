#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <vector>

#include "models/transputer/native/trace.hpp"

namespace trigsim::native {

// Appends micro-operations to a trace, and simplifies them as they come.
class Builder {
 public:
  void clear();
  std::vector<Uop>& uops() { return uops_; }
  const Uop& operator[](Ref ref) const { return uops_[ref]; }

  Ref constant(Type type, Long value);
  // For an operation without effects. `result` is what it gives this time.
  Ref compute(Uop uop, Long result);
  // Reuses an equal operation, if there is one.
  Ref share(const Uop& uop);
  Ref append(const Uop& uop);

  // After a guard: `ref` is `value` from here on.
  void learn(Ref ref, Long value);
  Ref resolve(Ref ref) const { return ref == none ? none : meanings_[ref]; }
  std::optional<Long> value_of(Ref ref) const;

 private:
  struct Hash {
    std::size_t operator()(const Uop& uop) const;
  };

  std::optional<Ref> simplify(const Uop& uop, Long right);
  Ref offset(Ref base, Word amount);

  std::vector<Uop> uops_;
  std::vector<Ref> meanings_;
  boost::unordered_flat_map<Uop, Ref, Hash> shared_;
};

}  // namespace trigsim::native
