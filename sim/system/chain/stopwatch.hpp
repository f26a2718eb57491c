#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "models/base/probe.hpp"

namespace trigsim {

enum class Stage { drift, lattice, analog, link, firmware };

inline constexpr std::array<std::string_view, 5> stage_names{"drift", "lattice", "analog", "link",
                                                             "firmware"};
using StageTimes = std::array<Time, stage_names.size()>;

// Charges every instant from a crossing to the decision to exactly one stage.
class Stopwatch {
 public:
  explicit Stopwatch(const Scope& scope) : probe_(scope.text("stage")) {}

  void start(Time time) {
    times_ = {};
    stage_ = Stage::drift;
    since_ = time;
    enter(Stage::drift, time);
  }

  // No stage stops the watch, and it then stays stopped until the next start.
  void enter(std::optional<Stage> stage, Time time) {
    if (!stage_) return;
    times_[static_cast<std::size_t>(*stage_)] += time - since_;
    stage_ = stage;
    since_ = time;
    probe_.set_text(time, stage ? stage_names[static_cast<std::size_t>(*stage)] : "");
  }
  void stop(Time time) { enter(std::nullopt, time); }

  bool running() const { return stage_.has_value(); }
  Time stopped_at() const { return since_; }
  const StageTimes& times() const { return times_; }

 private:
  StageTimes times_{};
  std::optional<Stage> stage_;
  Time since_{};
  Probe probe_;
};

}  // namespace trigsim
