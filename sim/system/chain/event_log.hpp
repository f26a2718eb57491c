#pragma once

#include <deque>

#include "sim/report/results.hpp"
#include "sim/system/chain/event_record.hpp"

namespace trigsim {

// Turns events into rows of events.csv and into statistics. Level 3 answers late, so the rows from
// the oldest event that it still has are held back, to keep them in input order.
class EventLog {
 public:
  EventLog(Results& results, const ChainParts& parts, Time deadline);

  void add(EventRecord record);
  // Level 3's answer to the oldest accepted event that lacks one.
  void answer(int tracks, Time time);
  bool awaits_answer() const { return !held_.empty(); }
  // Writes the rows that are still held, and the totals.
  void close();

 private:
  void write_complete_rows();
  void write_row(const EventRecord& record);
  void count(const EventRecord& record);

  Results& results_;
  ChainParts parts_;
  std::vector<std::pair<Stage, Distribution*>> stages_;
  std::deque<EventRecord> held_;
  std::vector<CsvWriter::Cell> cells_;
  std::int64_t events_ = 0;
  std::int64_t lost_ = 0;
  std::int64_t cut_short_ = 0;
};

}  // namespace trigsim
