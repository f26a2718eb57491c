#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/report/results.hpp"

namespace trigsim {

// Counts one trigger's decisions, plainly and by the events' weights.
class Tally {
 public:
  Tally(Results& results, std::string_view name) : result_(results.trigger(name)) {}

  void add(bool fired, std::optional<Time> latency, double weight);
  // For a trigger that judges each slice.
  void add_slices(std::uint16_t slices, std::optional<Time> latency, double weight);
  // Adds slices_fired, and the weighted fraction if any weight was not 1.
  void report(Results& results) const;

 private:
  TriggerResult& result_;
  std::optional<std::int64_t> slices_fired_;
  bool weighted_ = false;
  // Of the rejected events, then the accepted.
  std::array<double, 2> weights_{};
  std::array<double, 2> squares_{};
};

}  // namespace trigsim
