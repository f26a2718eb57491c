#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sim/report/results.hpp"
#include "sim/system/chain/event_record.hpp"
#include "sim/system/chain/tally.hpp"

namespace trigsim {

// Turns events into rows of events.csv and into statistics. Level 3 answers late, so the rows from
// the oldest event that it still has are held back, to keep them in input order.
class EventLog {
 public:
  EventLog(Results& results, const ChainParts& parts, const std::vector<std::string>& studied,
           Time deadline);

  void add(EventRecord record);
  // Level 3's answer to the oldest accepted event that lacks one.
  void answer(int tracks, Time time);
  bool awaits_answer() const { return !held_.empty(); }
  // Writes the rows that are still held, and the totals.
  void close();

 private:
  void write_complete_rows();
  void write_row(const EventRecord& record);
  void report_losses();
  void count(const EventRecord& record);

  Results& results_;
  ChainParts parts_;
  std::optional<Tally> contiguity_, neural_, level2_, level3_;
  std::vector<Tally> studied_;
  std::vector<std::pair<Stage, Distribution*>> stages_;
  std::deque<EventRecord> held_;
  std::vector<CsvWriter::Cell> cells_;
  std::int64_t events_ = 0;
  std::array<std::int64_t, dead_cause_names.size()> lost_{};
  std::int64_t prescaled_ = 0;
  std::int64_t timed_out_ = 0;
  std::int64_t cut_short_ = 0;
};

}  // namespace trigsim
