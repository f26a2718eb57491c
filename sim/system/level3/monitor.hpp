#pragma once

#include <cstdint>
#include <deque>
#include <functional>

#include "models/detector/event.hpp"
#include "models/detector/geometry.hpp"
#include "sim/host/exchange.hpp"
#include "sim/report/results.hpp"
#include "sim/system/level3/score.hpp"

namespace trigsim {

// The host's side of level 3. It gives the firmware the geometry, and scores the tracks that come
// back against the truth, which the firmware never sees.
class Level3Monitor {
 public:
  // `table` gets a row for each track.
  Level3Monitor(const Geometry& geometry, host::Exchange& exchange, CsvWriter table = {});
  Level3Monitor(const Level3Monitor&) = delete;
  Level3Monitor& operator=(const Level3Monitor&) = delete;

  // For each event that level 2 accepts, in order.
  void expect(const Event& event) { waiting_.push_back(event); }

  std::function<void(const Event&, const TrackReport&)> on_tracks;

  const TrackScore& score() const { return score_; }
  // Sets tracks.* in the summary, and adds a note.
  void report(Results& results) const;

 private:
  void take(const host::Block& block);
  void write_rows(const Event& event, const TrackReport& report, const Matches& matches);

  CsvWriter table_;
  std::deque<Event> waiting_;
  TrackScore score_;  // of the events with truth
  std::int64_t events_ = 0;
  std::int64_t tracks_ = 0;
  std::int64_t events_cut_short_ = 0;
};

}  // namespace trigsim
