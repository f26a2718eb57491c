#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "models/base/time.hpp"
#include "sim/report/csv.hpp"
#include "sim/report/distribution.hpp"
#include "sim/report/figure.hpp"

namespace trigsim {

// One part of the critical path, such as "drift".
struct StageResult {
  std::string name;
  Distribution latency;
};

// Becomes triggers.NAME in summary.json. Latency runs from the crossing.
struct TriggerResult {
  std::string name;
  std::optional<Time> deadline;
  std::int64_t events = 0;
  std::int64_t accepted = 0;
  std::int64_t late = 0;
  Distribution latency;  // empty for a trigger that only decides, and takes no time

  void add(bool fired, std::optional<Time> delay);
};

struct NodeResult {
  std::string name;
  std::int64_t cycles = 0;  // including the idle ones
  std::int64_t idle_cycles = 0;
  std::int64_t instructions = 0;
};

struct LinkResult {
  std::string name;
  std::int64_t bytes = 0;  // both directions
};

// When an event was in the system. This is what --trace-event traces.
struct EventSpan {
  std::int64_t event = 0;  // as in events.csv
  TimeWindow window;       // from the crossing to the end of all work on it
  Time latency{};          // the one held against the deadline, to find the slowest event
};

// All that a run reports. A system fills it; the terminal table and the run's files come from it.
class Results {
 public:
  using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<std::int64_t>,
                             std::vector<double>>;
  using Values = std::vector<std::pair<std::string, Value>>;

  // A key of summary.json, with dots for nesting: "results.bytes_per_second".
  void set(std::string_view key, Value value);
  // Null when the key was never set.
  const Value* find(std::string_view key) const;
  const Values& values() const { return values_; }

  // Made on first use and reported in that order. The references stay valid.
  Distribution& stage(std::string_view name);
  TriggerResult& trigger(std::string_view name);
  const std::deque<StageResult>& stages() const { return stages_; }
  const std::deque<TriggerResult>& triggers() const { return triggers_; }
  // The latest of the triggers' deadlines.
  std::optional<Time> deadline() const;

  // Call it once for each event, as soon as the event is over.
  void add_span(const EventSpan& span);
  const std::optional<EventSpan>& slowest() const { return slowest_; }
  std::function<void(const EventSpan&)> on_span;

  CsvWriter events;  // events.csv: first the header, then a row an event in input order
  // Opens a further CSV file of the run's folder, whose name must be among result_names().
  std::function<CsvWriter(const std::string& name)> table = [](auto&) { return CsvWriter(); };
  std::vector<NodeResult> nodes;
  std::vector<LinkResult> links;
  std::vector<Chart> charts;
  std::vector<Picture> pictures;
  std::vector<std::string> notes;  // sentences for the user, printed below the table

 private:
  Values values_;
  std::deque<StageResult> stages_;
  std::deque<TriggerResult> triggers_;
  std::optional<EventSpan> slowest_;
};

}  // namespace trigsim
