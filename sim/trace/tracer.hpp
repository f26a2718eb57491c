#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "models/base/probe.hpp"
#include "sim/trace/hierarchy.hpp"
#include "sim/trace/record_queue.hpp"
#include "sim/trace/signal_filter.hpp"
#include "sim/trace/wave_writer.hpp"

namespace trigsim {

// Merges the reports of all probes into time order, and writes the changes within a window.
// The file depends only on each signal's value at each instant: not on the order of declarations
// or reports, nor on when it was flushed.
class Tracer final : public ProbeSink {
 public:
  Tracer(SignalFilter filter, TimeWindow window);

  std::optional<SignalId> declare(const Signal& signal) override;
  void record(SignalId signal, Time time, std::uint64_t bits) override;
  void record(SignalId signal, Time time, std::span<const std::uint32_t> words) override;
  void record(SignalId signal, Time time, std::string_view text) override;
  TimeWindow window() const override { return window_; }
  void before_flush(std::function<void(Time)> catch_up) override;

  // After the last declaration. The trace stops once the file has reached `max_bytes`.
  void start(std::unique_ptr<WaveWriter> writer,
             std::int64_t max_bytes = std::numeric_limits<std::int64_t>::max());
  // Writes everything before `now`. No probe may report such a time afterwards.
  void flush(Time now);
  // Writes everything before `end`, closes the file, and returns the times that it covers.
  TimeWindow finish(Time end);

  bool reached_limit() const { return reached_limit_; }
  const SignalFilter& filter() const { return filter_; }
  // In the order of their declaration.
  const std::vector<ChosenSignal>& signals() const { return signals_; }

 private:
  using Record = RecordQueue::Record;

  struct Slot {
    std::uint64_t mask = 0;  // none for a signal that is kept as text
    SignalId position = 0;   // in the file
    std::uint32_t last_record = 0;
  };

  void begin();
  void write(std::span<const Record> records, std::string_view texts);
  void write_changed(Time time);
  // False when the value stays as it was.
  bool apply(const Record& record, const Slot& slot, std::string_view texts);
  void sort_changed();

  SignalFilter filter_;
  TimeWindow window_;
  std::vector<ChosenSignal> signals_;
  std::vector<Slot> slots_;
  std::vector<std::function<void(Time)>> catch_ups_;

  std::vector<SignalValue> entry_values_;  // at the start of the window, by declaration
  RecordQueue queue_;                      // later ones, not yet written
  Time flushed_{};

  std::unique_ptr<WaveWriter> writer_;
  std::vector<SignalValue> values_;  // as last written, by position
  std::vector<SignalId> changed_;
  std::vector<std::uint64_t> marks_;
  std::int64_t max_bytes_ = 0;
  bool begun_ = false;
  bool reached_limit_ = false;
};

}  // namespace trigsim
