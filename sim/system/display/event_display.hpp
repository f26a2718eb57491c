#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/contiguity/lattice.hpp"
#include "models/detector/event.hpp"
#include "sim/report/results.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/system/level3/monitor.hpp"

namespace trigsim {

// The keys of [report].
Schema display_settings();

// Keeps the events that report.html shows: those of report.events, or else the first accepted, the
// first rejected and the slowest.
class EventDisplay {
 public:
  EventDisplay(const Scenario& scenario, bool with_lattices);

  void add(const Event& event, bool accepted, Time latency);
  // Takes level 3's tracks as they come.
  void follow(Level3Monitor& monitor);
  void report(Results& results) const;

 private:
  struct Shown {
    Readout readout;
    std::string origin;
    bool accepted = false;
    bool only_as_slowest = false;
    std::vector<FoundTrack> tracks;
  };

  bool is_wanted(std::int64_t event, bool accepted);

  Geometry geometry_;
  std::optional<ContiguityProgram> program_;
  std::vector<std::int64_t> chosen_;
  std::map<std::int64_t, Shown> shown_;
  bool seen_accepted_ = false;
  bool seen_rejected_ = false;
  std::int64_t slowest_ = -1;
  Time longest_ = Time::min();
};

}  // namespace trigsim
