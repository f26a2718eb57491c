#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace trigsim {

// Where the output of amplifier `source` crosses input line `target`.
struct Crossing {
  int target;
  int source;
  double value;
};

// A square matrix of weights or conductances, stored by source so that a silent amplifier costs
// nothing. A grid that repeats along its diagonal stores one period.
class Grid {
 public:
  // One amplifier's entries. Those in the band have consecutive targets.
  struct Fan {
    int begin = 0, band_begin = 0, band_end = 0, end = 0;
  };

  Grid() = default;
  // Values at the same crossing add up.
  Grid(int size, std::vector<Crossing> crossings) : Grid(size, std::move(crossings), size) {}
  // The sources lie in the first period. Later periods shift source and target alike, in a ring.
  Grid(int size, std::vector<Crossing> crossings, int period);

  int size() const { return size_; }
  int period() const { return static_cast<int>(fans_.size()); }
  std::int64_t connections() const;

  // Calls visit(target, value) for each connection of an amplifier.
  template <class Visit>
  void for_each_target(int source, Visit visit) const {
    const int place = source % period();
    const Fan& fan = fans_[place];
    for (int entry = fan.begin; entry < fan.end; ++entry) {
      const int target = targets_[entry] + source - place;
      if (values_[entry] != 0) visit(target < size_ ? target : target - size_, values_[entry]);
    }
  }

  // For each line of one period, the sum of term(value) over its connections.
  template <class Term>
  std::vector<double> line_sums(Term term) const {
    std::vector<double> sums(period());
    for (std::size_t entry = 0; entry < values_.size(); ++entry) {
      sums[targets_[entry] % period()] += term(values_[entry]);
    }
    return sums;
  }

  // Every connection of every period, by source.
  std::vector<Crossing> crossings() const;
  // The connections among `kept`, which is in rising order, renumbered from 0.
  Grid subset(std::span<const int> kept) const;
  // With change(value) in place of each value. It must leave zero alone.
  template <class Change>
  Grid mapped(Change change) const {
    Grid copy = *this;
    for (double& value : copy.values_) value = change(value);
    return copy;
  }

  // For the kernels. A band may hold zeros where there is no connection.
  std::span<const Fan> fans() const { return fans_; }
  std::span<const int> targets() const { return targets_; }
  std::span<const double> values() const { return values_; }

 private:
  void append(int target, double value);
  void close_fan(bool find_band);

  int size_ = 0;
  std::vector<Fan> fans_;
  std::vector<int> targets_;
  std::vector<double> values_;
};

}  // namespace trigsim
